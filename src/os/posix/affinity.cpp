#include "os/posix/affinity.hpp"

#include <cstddef>

namespace jostle::os {
namespace {

bool set_policy(int process, int policy) {
  const sched_param no_priority{};
  return sched_setscheduler(process, policy, &no_priority) == 0;
}

}  // namespace

SameCore::SameCore() {
  has_policy_ = sched_getscheduler(0) == SCHED_OTHER && set_policy(0, SCHED_BATCH);
  const int core = sched_getcpu();
  if (core < 0 || sched_getaffinity(0, sizeof before_, &before_) != 0) return;
  cpu_set_t only{};
  CPU_SET(static_cast<std::size_t>(core), &only);
  is_bound_ = sched_setaffinity(0, sizeof only, &only) == 0;
}

SameCore::~SameCore() {
  if (has_policy_) set_policy(0, SCHED_OTHER);
  if (is_bound_) sched_setaffinity(0, sizeof before_, &before_);
}

void share_cores_with(int process) {
  set_policy(process, sched_getscheduler(0));
  cpu_set_t cores{};
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) sched_setaffinity(process, sizeof cores, &cores);
}

}  // namespace jostle::os
