#pragma once

#include "schema/make/branches.hpp"
#include "schema/make/graph.hpp"

namespace jostle::schema::make {

/// Gives a slot the values that its schemas spell out and that are valid there: safe `examples` and defaults, and those
/// of `enum` and `const`.
void add_listed_shapes(const Schema& schema, Slot& slot, Effort& effort);

}  // namespace jostle::schema::make
