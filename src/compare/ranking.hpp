#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "compare/view.hpp"

namespace jostle::compare {

/// An element of an unordered array. Its partner in the other array has the same key, and a rank near its own.
struct Ranked {
  std::uint64_t key;
  std::uint64_t rank;
  TokenId id;

  auto operator<=>(const Ranked&) const = default;
};

struct Ranking {
  std::array<std::vector<Ranked>, 2> sides;  ///< Each sorted.
  bool numbers_fit;  ///< Taken field by field, the numbers pair up within their tolerance. If not, no elements can.
};

/// Sorts the elements of two arrays so that partners meet. Takes n log n.
Ranking rank_elements(const View& left, TokenId left_array, const View& right, TokenId right_array);

}  // namespace jostle::compare
