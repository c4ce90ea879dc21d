#pragma once

#include <atomic>
#include <cstdint>
#include <exception>

namespace jostle::os {

/// Unwinds a run that was asked to stop. Destructors on the way kill the children.
class Stopped : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

/// Wakes every thread that waits for a program. The owner of the process decides which signals lead here.
class Stop {
 public:
  Stop();
  ~Stop();
  Stop(const Stop&) = delete;
  Stop& operator=(const Stop&) = delete;

  /// Safe in a signal handler.
  void request() noexcept;
  bool requested() const noexcept { return requested_.load(); }

  /// A descriptor or handle that is ready from the request on.
  std::intptr_t native_handle() const { return ready_; }

 private:
  std::atomic<bool> requested_ = false;
  std::intptr_t ready_ = -1;
  std::intptr_t trigger_ = -1;
};

}  // namespace jostle::os
