#pragma once

#include <span>
#include <string>
#include <vector>

#include "compare/rules.hpp"

namespace jostle::compare {

/// The outermost patterns whose values, taken as a bag, are not the same in every run, so that no reordering explains
/// them. Needs no pairing of elements, which would fail in a shuffled array whose elements each hold a timestamp.
std::vector<std::string> varying_shapes(const RuleSet& rules, std::span<const json::Document* const> runs);

}  // namespace jostle::compare
