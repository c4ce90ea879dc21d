#pragma once

#include <algorithm>
#include <cstddef>

#include "base/quantity.hpp"

namespace jostle::target {

/// What a stream worker has learnt of its program's speed, and how much it still spends on checking that it survived.
class Pace {
 public:
  /// `cold` is for the first reply of a process, which includes its start.
  void record(Seconds taken, bool cold) {
    Seconds& slowest = cold ? cold_ : warm_;
    slowest = std::max(taken, slowest * 0.9);
  }

  /// After this long without a reply, it is worth asking whether one will come.
  Seconds patience(std::size_t bytes, bool cold) const {
    return least_patience + (patience_per_byte * static_cast<double>(bytes)) + (4 * (cold ? cold_ : warm_));
  }

  /// Within this time, a reply that is on its way should be here.
  Seconds linger() const { return Seconds(0.002) + (2 * warm_); }

  /// Checks double the work, so a long run has them only at its beginning.
  bool affords_check() const { return checks_ < most_checks && checking_ < most_checking; }
  void record_check(Seconds taken) {
    ++checks_;
    checking_ += taken;
  }

 private:
  static constexpr Seconds least_patience{0.025};
  static constexpr Seconds patience_per_byte{1e-6};
  static constexpr std::size_t most_checks = 256;
  static constexpr Seconds most_checking{1};

  Seconds cold_{0.1};
  Seconds warm_{0.01};
  std::size_t checks_ = 0;
  Seconds checking_{};
};

}  // namespace jostle::target
