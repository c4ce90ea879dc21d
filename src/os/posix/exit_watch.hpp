#pragma once

#include <sys/types.h>

#include <thread>

#include "os/posix/descriptor.hpp"

namespace jostle::os {

/// Makes a child's exit something to poll() for, without reaping it and without a SIGCHLD handler.
/// The child must have exited or been killed before this is destroyed.
class ExitWatch {
 public:
  explicit ExitWatch(pid_t child);
  ~ExitWatch();
  ExitWatch(const ExitWatch&) = delete;
  ExitWatch& operator=(const ExitWatch&) = delete;

  int descriptor() const { return ready_.get(); }

 private:
  Descriptor ready_;
  std::thread waiter_;
};

}  // namespace jostle::os
