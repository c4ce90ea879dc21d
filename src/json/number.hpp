#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Exact decimals. The cost is linear in the text, never in the exponent.
namespace jostle::json {

/// A valid JSON number, taken apart as it is written.
struct NumberParts {
  bool negative = false;
  std::string_view integer;
  std::string_view fraction;  ///< Empty if there is no point.
  std::string_view exponent;  ///< With its sign, if it has one; empty if there is no exponent.
};
NumberParts split_number(std::string_view text);

/// `digits` times ten to the `exponent`, in the one form that equal numbers share.
struct Decimal {
  bool negative = false;
  std::string digits;    ///< No leading or trailing zero; empty for zero.
  std::string exponent;  ///< An integer of any length, in its shortest form.

  bool is_zero() const { return digits.empty(); }
  bool operator==(const Decimal&) const = default;  ///< Tells 0 from -0.
};
Decimal to_decimal(std::string_view text);

/// Whether two numbers have one value: `1` and `1.0` do, and so do `0` and `-0`.
bool same_number(std::string_view left, std::string_view right);

/// An exponent of any length plus `amount` (below 10^18 either way), in its shortest form. An empty one is 0.
std::string add_to_exponent(std::string_view exponent, std::int64_t amount);

/// The exponent as an integer, if it is below 4 * 10^18 either way, which leaves room to add a length to it.
std::optional<std::int64_t> small_exponent(std::string_view exponent);

/// What a program that reads numbers as doubles gets. Infinite if the number is too large.
double nearest_double(std::string_view number);

}  // namespace jostle::json
