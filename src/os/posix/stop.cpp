#include "os/stop.hpp"

#include <unistd.h>

#include <cerrno>

#include "os/posix/descriptor.hpp"

namespace jostle::os {

Stop::Stop() {
  Pipe pipe = make_pipe();
  ready_ = pipe.reader.release();
  trigger_ = pipe.writer.release();
}

Stop::~Stop() {
  close(static_cast<int>(ready_));
  close(static_cast<int>(trigger_));
}

void Stop::request() noexcept {
  if (requested_.exchange(true)) return;
  const int interrupted_errno = errno;
  // Nobody reads the byte, so the pipe stays ready for every waiter.
  [[maybe_unused]] const ssize_t wrote = write(static_cast<int>(trigger_), "!", 1);
  errno = interrupted_errno;
}

}  // namespace jostle::os
