#pragma once

#include <string>
#include <vector>

#include "base/random.hpp"
#include "schema/make/graph.hpp"

namespace jostle::schema::make {

/// Gives a shape the numbers for its rules. It has no values if none is found.
void find_numbers(const Schema& schema, const Slot& slot, Shape& shape);

/// With `is_wide`, it draws from far more than the ordinary numbers.
void append_random_number(const Schema& schema, const Slot& slot, const Shape& shape, Random& random, bool is_wide,
                          std::string& out);

/// For each limit and divisor, numbers that may break only that, the nearest first.
std::vector<std::vector<std::string>> numbers_outside(const Schema& schema, const Shape& shape);

}  // namespace jostle::schema::make
