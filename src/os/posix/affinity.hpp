#pragma once

#include <sched.h>

// Which cores may run what. It only serves speed, so a refusal is ignored.
namespace jostle::os {

/// While it lives, this thread stays on the core that it is on.
class SameCore {
 public:
  SameCore();
  ~SameCore();
  SameCore(const SameCore&) = delete;
  SameCore& operator=(const SameCore&) = delete;

 private:
  cpu_set_t before_{};
  bool is_set_ = false;
};

/// Gives a process the cores of this thread.
void share_cores_with(int process);

}  // namespace jostle::os
