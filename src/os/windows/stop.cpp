#include "os/stop.hpp"

#include "os/windows/handle.hpp"

namespace jostle::os {

Stop::Stop() : ready_(reinterpret_cast<std::intptr_t>(make_event().release())), trigger_(ready_) {}

Stop::~Stop() { CloseHandle(reinterpret_cast<HANDLE>(ready_)); }

void Stop::request() noexcept {
  requested_ = true;
  SetEvent(reinterpret_cast<HANDLE>(trigger_));
}

}  // namespace jostle::os
