#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "mutate/space.hpp"

// Drawing mutations that can be applied together.
namespace jostle::mutate {

/// The bound of `--stack`, and of a mutagen's repeats.
inline constexpr std::size_t most_stacked = 1000;

/// Draws `count` mutations that stack, or returns false if it finds none in a bounded search. Each such set is equally
/// likely, unless the document is so crowded that one hardly ever comes up by chance.
bool draw_stack(const Space& space, Random& random, std::size_t count, std::vector<Mutation>& out);

/// The mutation in a slot of the block, or null if there is none or it is not allowed. It may be made in the room.
using MutationIn = std::function<const Mutation*(const Block& block, Slot slot, Mutation& room)>;

/// Fills as much of the room with allowed mutations as a few draws do, and returns how much. Each mutagen is as likely
/// as the next, however many variants it has. The space must not be empty.
std::size_t draw_stack_by_mutagen(const Space& space, Random& random, std::span<Mutation> room,
                                  const MutationIn& mutation_in);

}  // namespace jostle::mutate
