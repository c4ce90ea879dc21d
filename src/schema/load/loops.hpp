#pragma once

#include "schema/schema.hpp"

namespace jostle::schema {

/// Makes sure that no node applies itself to the same value. Throws Error for a loop that every value would enter, and
/// for a chain that is too long to follow. A loop through a branch ends in a node with `is_loop` instead.
void cut_loops(Schema& schema);

}  // namespace jostle::schema
