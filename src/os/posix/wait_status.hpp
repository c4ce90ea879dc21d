#pragma once

#include <sys/wait.h>

#include "os/process.hpp"

// What waitpid() tells.
namespace jostle::os {

inline bool is_stopped(int status) { return WIFSTOPPED(status); }

inline Exit exit_of(int status) {
  return {.is_signalled = WIFSIGNALED(status), .code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status)};
}

}  // namespace jostle::os
