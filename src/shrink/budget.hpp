#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <utility>

namespace jostle::shrink {

/// What a search for a smaller case may spend. When it is spent, the search keeps what it has.
class Budget {
 public:
  static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

  /// `is_over` is a bound from outside, such as on all the runs for a fixture. It may be empty.
  explicit Budget(std::uint64_t tries, std::function<bool()> is_over = {})
      : size_(tries), tries_(tries), is_over_(std::move(is_over)) {}

  std::uint64_t size() const { return size_; }
  bool is_cut_short() const { return is_over_ && is_over_(); }
  bool is_spent() const { return tries_ == 0 || is_cut_short(); }

  /// Counts a try, or returns false if there is none left.
  bool spend() {
    if (is_spent()) return false;
    --tries_;
    return true;
  }

  /// For one stage of the search, which also ends when this is spent.
  Budget stage(std::uint64_t tries) const {
    return Budget(tries, [this] { return is_spent(); });
  }

 private:
  std::uint64_t size_;
  std::uint64_t tries_;  ///< That are left.
  std::function<bool()> is_over_;
};

}  // namespace jostle::shrink
