#pragma once

#include <sched.h>

// Where and when processes run. It only serves speed, so a refusal is ignored.
namespace jostle::os {

/// While it lives, this thread stays on the core that it is on, and does not interrupt the process that wakes it.
class SameCore {
 public:
  SameCore();
  ~SameCore();
  SameCore(const SameCore&) = delete;
  SameCore& operator=(const SameCore&) = delete;

 private:
  cpu_set_t before_{};
  bool is_bound_ = false;
  bool has_policy_ = false;
};

/// Gives a process the cores and the policy of this thread.
void share_cores_with(int process);

}  // namespace jostle::os
