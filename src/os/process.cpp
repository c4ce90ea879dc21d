// What is the same on every system. posix/ and windows/ implement the class.
#include "os/process.hpp"

#include <algorithm>

namespace jostle::os {

int milliseconds_until(Clock::time_point deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()).count();
  return static_cast<int>(std::clamp<std::int64_t>(left, 0, 60'000));
}

}  // namespace jostle::os
