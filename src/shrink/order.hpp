#pragma once

#include <cstddef>
#include <optional>

#include "shrink/edit.hpp"

// The least form of an order of members. `fails` says whether the failure stays with another order.
namespace jostle::shrink {

/// Two members, by their values, that the source has the other way round.
struct Inversion {
  json::TokenId first;
  json::TokenId second;
  bool needs_a_member_between = false;
};

/// One member's index in the source and in the new order. The others keep their order.
struct Move {
  std::size_t from;
  std::size_t to;

  std::size_t distance() const { return from < to ? to - from : from - to; }
};

/// Nothing unless the order is just that.
std::optional<Inversion> swap_in(const json::Reorder& reorder);
std::optional<Move> move_in(const json::Reorder& reorder);

/// A swap of two members, if it is these two that matter. Otherwise the shortest move of one member, or else an order
/// in which few have changed places.
json::Reorder fewest_moves(const json::Reorder& reorder, const EditsFail& fails);

/// For a move that fails: which of the members that it passes matters. The pair must fail in a second order that has no
/// other inversion in common with the move, and pass when the two are swapped back there.
std::optional<Inversion> inversion_behind(const json::Reorder& reorder, const EditsFail& fails);

}  // namespace jostle::shrink
