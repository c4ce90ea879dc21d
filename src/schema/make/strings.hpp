#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/random.hpp"
#include "schema/make/branches.hpp"
#include "schema/make/graph.hpp"

namespace jostle::schema::make {

/// Gives a shape the strings for its rules. It has no values if none is found.
void find_strings(Graph& graph, Slot& slot, Shape& shape, Effort& effort);

/// In JSON. With `is_wide`, it draws from more than the ordinary strings.
void append_random_string(const Schema& schema, const Slot& slot, const Shape& shape, Random& random, bool is_wide,
                          std::string& out);

/// Unescaped and safe strings of this length that may keep to the shape's other rules.
std::vector<std::string> strings_of_length(const Slot& slot, const Shape& shape, std::uint64_t length);

/// The name under which the safety of a shape's strings is judged. A format says more than a member's name.
std::string_view role_for(const Slot& slot, const Shape& shape);

std::uint64_t length_of(std::string_view text);

}  // namespace jostle::schema::make
