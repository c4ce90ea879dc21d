#include "mutate/stack.hpp"

#include <algorithm>

namespace jostle::mutate {
namespace {

/// How far the filling of a stack has come.
struct Filling {
  std::size_t held = 0;
  int draws = 0;
  int idle_draws = 0;        ///< Since the last that added a mutation, that one included.
  bool has_clashed = false;  ///< The last one drawn does not stack with those that are held.
};

/// `draw(room)` returns null for an empty slot. `goes_on(filling)` is asked before each draw, and may drop some.
std::size_t fill_stack(std::span<Mutation> room, const auto& draw, const auto& goes_on) {
  Filling filling;
  for (; filling.held < room.size() && goes_on(filling); ++filling.draws, ++filling.idle_draws) {
    Mutation& next = room[filling.held];
    const Mutation* const drawn = draw(next);
    const auto fits = [&](const Mutation& held) { return can_stack(held, *drawn); };
    filling.has_clashed = drawn != nullptr && !std::ranges::all_of(room.first(filling.held), fits);
    if (drawn == nullptr || filling.has_clashed) continue;
    if (drawn != &next) next = *drawn;
    filling = {.held = filling.held + 1, .draws = filling.draws};
  }
  return filling.held;
}

}  // namespace

bool draw_stack(const Space& space, Random& random, std::size_t count, std::vector<Mutation>& out) {
  // Starting afresh after a clash keeps all stacks equally likely. After so many starts, only the clash is drawn again.
  constexpr int fair_attempts = 32;
  constexpr int most_idle_draws = 200;
  if (space.size() == 0 || count > space.document().size()) return false;
  out.resize(count);
  const auto draw = [&](Mutation& drawn) { return space.get(random.below(space.size()), drawn) ? &drawn : nullptr; };
  for (int attempt = 0; attempt <= fair_attempts; ++attempt) {
    const auto goes_on = [&](const Filling& filling) {
      return filling.idle_draws < most_idle_draws && (!filling.has_clashed || attempt == fair_attempts);
    };
    if (fill_stack(out, draw, goes_on) == count) return true;
  }
  return false;
}

std::size_t draw_stack_by_mutagen(const Space& space, Random& random, std::span<Mutation> room,
                                  const MutationIn& mutation_in) {
  // So many draws give no pair only where hardly any two mutations fit together.
  constexpr int draws_for_a_pair = 40;
  constexpr int draws_for_more = 8;
  const auto draw = [&](Mutation& drawn) {
    const Block& block = space.blocks()[random.below(space.blocks().size())];
    return mutation_in(block, block.first + random.below(block.size()), drawn);
  };
  return fill_stack(room, draw, [](Filling& filling) {
    if (filling.has_clashed && filling.held == 1) filling.held = 0;  // It may be the root, which stacks with nothing.
    return filling.draws < (filling.held < 2 ? draws_for_a_pair : draws_for_more);
  });
}

}  // namespace jostle::mutate
