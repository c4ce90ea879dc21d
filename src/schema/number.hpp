#pragma once

#include <string>
#include <string_view>

// Exact arithmetic on the texts of JSON numbers. The cost never depends on the size of an exponent.
namespace jostle::schema {

struct Number {
  std::string text;
  double nearest = 0;  ///< Infinite if it is too large.
};

/// Below, at or above 0.
int compare_numbers(std::string_view left, std::string_view right);

bool is_integer(std::string_view number);

/// The divisor is above 0.
bool is_multiple(std::string_view number, std::string_view divisor);

}  // namespace jostle::schema
