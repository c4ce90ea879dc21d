#pragma once

#include "json/number.hpp"

// Exact arithmetic for --tolerance. The cost is linear in the digits, whatever the exponents are.
namespace jostle::compare {

/// Below, at or above 0 as `left` is less than, equal to or greater than `right`.
int compare_numbers(const json::Decimal& left, const json::Decimal& right);

/// Whether the numbers are at most `tolerance` apart.
bool within(const json::Decimal& left, const json::Decimal& right, const json::Decimal& tolerance);

}  // namespace jostle::compare
