#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "base/random.hpp"
#include "mutate/space.hpp"

namespace jostle::mutate {

/// The numbers below a size, in an order in which every order is equally likely. It takes a bit for each.
class ShuffledNumbers {
 public:
  ShuffledNumbers(std::uint64_t size, Random random) : random_(random), taken_(size), left_(size) {}
  std::optional<std::uint64_t> draw();

 private:
  Random random_;
  std::vector<bool> taken_;
  std::uint64_t left_;
  std::vector<std::uint64_t> rest_;  ///< The last ones, listed once guessing would mostly miss.
};

/// Every mutation of a space once, in uniformly random order.
class Sampler {
 public:
  Sampler(const Space& space, Random random) : space_(&space), slots_(space.size(), random) {}
  bool next(Mutation& out);

 private:
  const Space* space_;
  ShuffledNumbers slots_;
};

/// Keeps mutants of several mutations, whose values cannot be foreseen, distinct. It takes a hash for each.
class RepeatFilter {
 public:
  explicit RepeatFilter(const json::Document& original);

  /// Whether the value, or the text if it has no certain value, is new.
  bool admits(std::string_view mutant);
  void count_miss() { ++misses_; }

  /// Whether nothing new has come for so long that one more, as likely as the others, would have shown.
  bool is_exhausted() const { return misses_ > fewest_misses + (misses_for_a_mutant * seen_.size()); }

 private:
  static constexpr std::uint64_t fewest_misses = 200;
  static constexpr std::uint64_t misses_for_a_mutant = 20;

  std::unordered_set<std::uint64_t> seen_;
  std::uint64_t misses_ = 0;
};

/// Stacks whose results differ from each other and from the original.
class StackSampler {
 public:
  StackSampler(const Space& space, Random random, std::size_t count)
      : space_(&space), random_(random), count_(count), filter_(space.document()) {}
  bool next(std::vector<Mutation>& stack, std::string& mutant);

 private:
  const Space* space_;
  Random random_;
  std::size_t count_;
  RepeatFilter filter_;
};

}  // namespace jostle::mutate
