#pragma once

#include <array>
#include <cstdint>

#include "generate/cursor.hpp"
#include "jostle/generate.hpp"

namespace jostle::generation {

enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

inline constexpr std::array all_kinds = {Kind::null,   Kind::boolean, Kind::number,
                                         Kind::string, Kind::array,   Kind::object};

constexpr bool is_container(Kind kind) { return kind >= Kind::array; }
constexpr char opener(Kind kind) { return kind == Kind::array ? '[' : '{'; }
constexpr char closer(Kind kind) { return kind == Kind::array ? ']' : '}'; }

constexpr std::uint64_t weight(const Weights& weights, Kind kind) {
  const std::array all = {weights.null, weights.boolean, weights.number, weights.string, weights.array, weights.object};
  return all[static_cast<std::size_t>(kind)];
}

/// Draws kinds in proportion to their weights, without a branch.
class KindOdds {
 public:
  /// Leaves out the kinds that `allowed` refuses.
  template <typename Predicate>
  KindOdds(const Weights& weights, Predicate allowed) {
    for (const Kind kind : all_kinds) {
      if (weight(weights, kind) > 0 && allowed(kind)) total_ += weight(weights, kind);
      ends_[static_cast<std::size_t>(kind)] = total_;
    }
  }

  std::uint64_t total() const { return total_; }

  /// Six weights add up to less than 2^35, so their product with this many bits fits in a word.
  static constexpr unsigned random_bits = 29;

  Kind at(std::uint64_t random) const {
    const std::uint64_t drawn = (random * total_) >> random_bits;
    const auto past = [&](std::size_t kind) { return drawn >= ends_[kind] ? 1 : 0; };
    return static_cast<Kind>(past(0) + past(1) + past(2) + past(3) + past(4));
  }
  Kind pick(Bits& bits) const { return at(bits.take(random_bits)); }

  /// The least random number that gives a kind after this one.
  std::uint64_t end_of(Kind kind) const {
    return ((ends_[static_cast<std::size_t>(kind)] << random_bits) + total_ - 1) / total_;
  }

 private:
  std::array<std::uint64_t, all_kinds.size()> ends_{};
  std::uint64_t total_ = 0;
};

/// The odds of all kinds, with a table by which the top eight random bits nearly always decide.
class QuickOdds {
 public:
  explicit QuickOdds(const Weights& weights) : exact_(weights, [](Kind) { return true; }) {
    std::size_t row = 0;
    for (const Kind kind : all_kinds) {
      const std::size_t end = exact_.end_of(kind) >> low_bits;
      while (row < end) table_[row++] = kind;
      if (row == end && row < table_.size()) table_[row++] = undecided;
    }
  }

  std::uint64_t total() const { return exact_.total(); }

  Kind pick(Bits& bits) const {
    const std::uint64_t random = bits.take(KindOdds::random_bits);
    const Kind kind = table_[random >> low_bits];
    return kind == undecided ? exact_.at(random) : kind;
  }

 private:
  static constexpr unsigned low_bits = KindOdds::random_bits - 8;
  static constexpr auto undecided = static_cast<Kind>(all_kinds.size());

  KindOdds exact_;
  std::array<Kind, 256> table_;
};

}  // namespace jostle::generation
