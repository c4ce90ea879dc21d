#include "shrink/order.hpp"

#include <algorithm>
#include <map>

#include "shrink/search.hpp"

namespace jostle::shrink {
namespace {

using json::TokenId;
using Order = std::vector<TokenId>;  ///< Sorted, it is the source's.
using OrderFails = std::function<bool(const Order&)>;

/// Of the members that a move passes, so many at each end are tried as the one that matters.
constexpr std::size_t most_suspects = 2;
constexpr std::size_t most_neighbours = 12;

OrderFails on_orders(TokenId object, const EditsFail& fails) {
  return [object, &fails](const Order& order) {
    return !std::ranges::is_sorted(order) && fails({json::Reorder{object, order}});
  };
}

std::size_t index_in(const Order& order, TokenId value) {
  return static_cast<std::size_t>(std::ranges::find(order, value) - order.begin());
}

/// The first `count` members as they are, and the others as in the source.
Order sorted_after(Order order, std::size_t count) {
  std::sort(order.begin() + static_cast<std::ptrdiff_t>(count), order.end());
  return order;
}

Order moved(Order order, std::size_t from, std::size_t to) {
  const TokenId value = order[from];
  order.erase(order.begin() + static_cast<std::ptrdiff_t>(from));
  order.insert(order.begin() + static_cast<std::ptrdiff_t>(to), value);
  return order;
}

Order moved_behind(const Order& order, TokenId value, TokenId other) {
  const std::size_t from = index_in(order, value);
  const std::size_t to = index_in(order, other);
  return moved(order, from, from < to ? to : to + 1);
}

Order swapped(Order order, TokenId one, TokenId other) {
  std::iter_swap(std::ranges::find(order, one), std::ranges::find(order, other));
  return order;
}

/// Walks from the source to the failing order, a neighbours' swap at a time, to the swap that makes it fail.
std::optional<Inversion> first_failing_swap(const Order& failing, const OrderFails& fails) {
  const std::size_t home =
      least_failing(0, failing.size() - 1, [&](std::size_t count) { return fails(sorted_after(failing, count)); }) - 1;
  const Order passing = sorted_after(failing, home);
  const std::size_t from = index_in(passing, failing[home]);
  if (from == home) return std::nullopt;  // Only a program that fails at random gets here.
  const std::size_t steps =
      least_failing(0, from - home, [&](std::size_t count) { return fails(moved(passing, from, from - count)); });
  return Inversion{passing[from], passing[from - steps]};
}

/// The simplest order that fails and has only the pair's members out of place.
std::optional<Order> simplest_with(const Order& source, Inversion pair, const OrderFails& fails) {
  const std::size_t early = index_in(source, pair.second);
  const std::size_t late = index_in(source, pair.first);
  Order swap = swapped(source, pair.first, pair.second);
  const auto up = [&](std::size_t steps) { return moved(source, late, late - steps); };
  const auto down = [&](std::size_t steps) { return moved(source, early, early + steps); };
  const auto shortest = [&](const auto& move) {
    return move(least_failing(0, late - early, [&](std::size_t steps) { return fails(move(steps)); }));
  };
  // A swap also takes both past the members between them. The two moves have no inversion in common but the pair.
  const bool fails_up = fails(up(late - early));
  if (fails_up != fails(down(late - early))) return fails_up ? shortest(up) : shortest(down);
  if (fails(swap)) return swap;
  return fails_up ? std::optional(shortest(up)) : std::nullopt;
}

/// Halving can go astray where orders on the way fail in another manner, so a few plain swaps are tried too.
std::optional<Order> failing_swap_of_neighbours(const Order& source, const Order& failing, const OrderFails& fails) {
  std::map<TokenId, std::size_t> indices;
  for (const TokenId value : failing) indices.emplace(value, indices.size());
  std::size_t tries = 0;
  for (std::size_t i = 1; i < source.size() && tries < most_neighbours; ++i) {
    if (indices[source[i - 1]] < indices[source[i]]) continue;
    ++tries;
    if (Order order = moved(source, i, i - 1); fails(order)) return order;
  }
  return std::nullopt;
}

/// The source, in which only these members have taken each other's places, in the order that they are given in.
Order rearranged(Order source, const Order& members) {
  const Order places = sorted_after(members, 0);
  auto next = members.begin();
  for (TokenId& value : source) {
    if (std::ranges::binary_search(places, value)) value = *next++;
  }
  return source;
}

/// For a member that fails when it is moved up. `source` need not be sorted, so that it serves backwards too.
std::optional<Inversion> inversion_behind_move_up(const Order& source, Move move, const OrderFails& fails) {
  const TokenId mover = source[move.from];
  // One that the move does not pass, to put between the two.
  std::optional<TokenId> bystander;
  if (move.to > 0) bystander = source[move.to - 1];
  if (move.from + 1 < source.size()) bystander = source[move.from + 1];
  for (std::size_t index = move.to; index < move.from; ++index) {
    if (index >= move.to + most_suspects && index + most_suspects < move.from) continue;
    const TokenId passed = source[index];
    const auto shows_it = [&](const Order& order) { return fails(order) && !fails(swapped(order, mover, passed)); };
    const Order adjacent = moved_behind(source, passed, mover);
    if (shows_it(adjacent)) return Inversion{mover, passed};
    if (bystander && !fails(adjacent) && shows_it(moved_behind(adjacent, *bystander, mover)))
      return Inversion{mover, passed, true};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Inversion> swap_in(const json::Reorder& reorder) {
  const Order source = sorted_after(reorder.values, 0);
  const auto [late, early] = std::ranges::mismatch(reorder.values, source);
  if (early == source.end() || swapped(source, *early, *late) != reorder.values) return std::nullopt;
  return Inversion{*late, *early};
}

std::optional<Move> move_in(const json::Reorder& reorder) {
  const Order source = sorted_after(reorder.values, 0);
  const auto [late, early] = std::ranges::mismatch(reorder.values, source);
  if (early == source.end()) return std::nullopt;
  for (const TokenId value : {*late, *early}) {
    const Move move{index_in(source, value), index_in(reorder.values, value)};
    if (moved(source, move.from, move.to) == reorder.values) return move;
  }
  return std::nullopt;
}

json::Reorder fewest_moves(const json::Reorder& reorder, const EditsFail& fails) {
  const OrderFails order_fails = on_orders(reorder.object, fails);
  const Order source = sorted_after(reorder.values, 0);
  if (const auto pair = first_failing_swap(reorder.values, order_fails)) {
    if (auto order = simplest_with(source, *pair, order_fails)) return {reorder.object, std::move(*order)};
  }
  if (auto order = failing_swap_of_neighbours(source, reorder.values, order_fails))
    return {reorder.object, std::move(*order)};
  const auto fail_together = [&](const Order& members) { return order_fails(rearranged(source, members)); };
  const json::Reorder fewest{reorder.object, rearranged(source, needed_items(reorder.values, fail_together, 3))};
  const auto pair = swap_in(fewest);
  return {reorder.object, pair ? simplest_with(source, *pair, order_fails).value_or(fewest.values) : fewest.values};
}

std::optional<Inversion> inversion_behind(const json::Reorder& reorder, const EditsFail& fails) {
  const std::optional<Move> move = move_in(reorder);
  if (!move) return std::nullopt;
  const OrderFails order_fails = on_orders(reorder.object, fails);
  const Order source = sorted_after(reorder.values, 0);
  if (move->to < move->from) return inversion_behind_move_up(source, *move, order_fails);

  const auto backwards = [](const Order& order) { return Order(order.rbegin(), order.rend()); };
  const std::size_t last = source.size() - 1;
  auto pair = inversion_behind_move_up(backwards(source), {last - move->from, last - move->to},
                                       [&](const Order& order) { return order_fails(backwards(order)); });
  if (pair) std::swap(pair->first, pair->second);
  return pair;
}

}  // namespace jostle::shrink
