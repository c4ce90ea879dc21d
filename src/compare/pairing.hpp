#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "compare/ranking.hpp"

// Finding each element of an unordered array its partner in the other.
namespace jostle::compare {

/// A value on each side; one may be `absent`.
struct Pair {
  TokenId left;
  TokenId right;
};

struct Pairing {
  std::vector<Pair> pairs;
  std::vector<TokenId> left_over;
  std::vector<TokenId> right_over;

  bool is_complete() const { return left_over.empty() && right_over.empty(); }
};

/// How many values have been compared, and after how many a search gives up.
struct Effort {
  std::uint64_t spent = 0;
  std::uint64_t limit = 0;
};

/// Leaves elements over only if there is no way to pair them all. Sorting decides, unless elements hold several numbers
/// that crowd within their tolerances. Those need a search; if it runs out of effort, the rest count as paired.
Pairing pair_elements(const Ranking& ranking, const std::function<bool(Pair)>& same, Effort& effort);

/// Guesses which leftover became which, in order to point at what changed inside it.
std::vector<Pair> pair_leftovers(const Pairing& pairing, const View& left, const View& right);

}  // namespace jostle::compare
