#include "os/posix/affinity.hpp"

#include <cstddef>

namespace jostle::os {

SameCore::SameCore() {
  const int core = sched_getcpu();
  if (core < 0 || sched_getaffinity(0, sizeof before_, &before_) != 0) return;
  cpu_set_t only{};
  CPU_SET(static_cast<std::size_t>(core), &only);
  is_set_ = sched_setaffinity(0, sizeof only, &only) == 0;
}

SameCore::~SameCore() {
  if (is_set_) sched_setaffinity(0, sizeof before_, &before_);
}

void share_cores_with(int process) {
  cpu_set_t cores{};
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) sched_setaffinity(process, sizeof cores, &cores);
}

}  // namespace jostle::os
