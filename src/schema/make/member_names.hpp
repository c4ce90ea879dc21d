#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "schema/make/branches.hpp"
#include "schema/make/graph.hpp"

namespace jostle::schema::make {

inline constexpr std::uint64_t max_made_up_names = 10'000;

/// Names for the members that an object does not declare: a few for each pattern and for a map, and as many as its
/// limits call for beyond the `declared`. Some may not be allowed. `allowed` is the slot of `propertyNames`, or null.
/// If the theme is that of hosts, so may the names be.
std::vector<std::string> made_up_names(Graph& graph, const Theme& theme, const Rules& rules, std::uint64_t declared,
                                       const Slot* allowed, Effort& effort);

/// Whether all names that are not declared are alike to the rules.
bool takes_any_name(const Schema& schema, const Rules& rules);

}  // namespace jostle::schema::make
