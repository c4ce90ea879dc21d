#include "engine/progress.hpp"

#include <algorithm>

namespace jostle::engine {

void ProgressMeter::begin_fixture(std::size_t number, std::size_t count) {
  fixture_share_ = 1 / static_cast<double>(count);
  fixture_start_ = static_cast<double>(number) * fixture_share_;
}

void ProgressMeter::expect(std::string_view activity, std::uint64_t runs, double done) {
  from_ = {activity, runs_, estimate()};
  to_ = {activity, runs_ + runs, std::max(fixture_start_ + (done * fixture_share_), from_.done)};
}

void ProgressMeter::count_run() {
  if (!listener_) return;
  const std::scoped_lock lock(mutex_);
  ++runs_;
  listener_({to_.activity, runs_, estimate()});
}

double ProgressMeter::estimate() const {
  if (runs_ >= to_.runs) return to_.done;
  const double part = static_cast<double>(runs_ - from_.runs) / static_cast<double>(to_.runs - from_.runs);
  return from_.done + (part * (to_.done - from_.done));
}

}  // namespace jostle::engine
