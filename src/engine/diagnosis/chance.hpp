#pragma once

#include <algorithm>

namespace jostle::engine {

/// Weighs whether a failure depends on the input, from runs for which a fair coin has chosen the case or the baseline.
///
/// If it does not, each failure falls on the case with a chance of one half, however the program drifts or fails in
/// bursts. The odds compare that with any other share, so they are a martingale of mean 1, and by Ville's inequality
/// the chance that they ever reach N is at most 1/N. With no failure on the baseline, a million takes 25 on the case.
class Odds {
 public:
  void add_failure(bool is_on_case) {
    unsigned& same_side = is_on_case ? on_case_ : on_baseline_;
    odds_ *= 2.0 * (same_side + 1) / (on_case_ + on_baseline_ + 2);
    ++same_side;
  }

  bool blame_case(double needed) const { return on_case_ > on_baseline_ && odds_ >= needed; }
  unsigned on_baseline() const { return on_baseline_; }

  /// Whether further runs are unlikely to blame the case.
  bool are_unlikely_to_blame() const {
    constexpr unsigned fewest_on_baseline = 8;
    constexpr unsigned most_on_baseline = 64;
    const bool is_nearly_even = 2 * on_case_ <= 3 * on_baseline_;
    return on_baseline_ >= fewest_on_baseline && (is_nearly_even || on_baseline_ >= most_on_baseline);
  }

 private:
  unsigned on_case_ = 0;
  unsigned on_baseline_ = 0;
  double odds_ = 1;
};

}  // namespace jostle::engine
