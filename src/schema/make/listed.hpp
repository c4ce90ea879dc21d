#pragma once

#include "schema/make/branches.hpp"
#include "schema/make/graph.hpp"

namespace jostle::schema::make {

/// Gives a slot the values that its schemas spell out and that are valid there: safe `examples` and defaults, and those
/// of `enum` and `const`.
void add_listed_shapes(const Schema& schema, Slot& slot, Effort& effort);

/// Gives a slot the first string or number of the fixture that is valid there. It must come from a place of the same
/// role, so that nothing becomes a command.
void borrow_value(const Schema& schema, Slot& slot, const json::Document& fixture, Effort& effort);

}  // namespace jostle::schema::make
