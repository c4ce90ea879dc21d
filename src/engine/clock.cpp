#include "engine/clock.hpp"

#include <chrono>

namespace jostle::engine {
namespace {

class SteadyClock final : public Clock {
 public:
  Seconds now() const override { return std::chrono::steady_clock::now().time_since_epoch(); }
};

}  // namespace

const Clock& steady_clock() {
  static const SteadyClock clock;
  return clock;
}

}  // namespace jostle::engine
