#pragma once

#include <array>
#include <vector>

#include "mutate/space.hpp"

namespace jostle::mutate {

/// Pairs of slots that together swap two values which `same-value` makes equal, such as a start and an end. Neither
/// slot is empty, and the two stack. Those with kindred names come first. There are none unless the space has
/// `same-value`.
std::vector<std::array<Slot, 2>> swap_pairs(const Space& space);

}  // namespace jostle::mutate
