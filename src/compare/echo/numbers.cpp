#include "compare/echo/numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/quantity.hpp"
#include "base/words.hpp"
#include "compare/echo/strings.hpp"
#include "json/number.hpp"

namespace jostle::compare {
namespace {

using json::nearest_double;

/// Beyond 128 bits nothing is meant as an exact integer.
constexpr std::int64_t most_integer_digits = 39;
/// The fewest digits with which programs print a double or a float.
constexpr std::size_t double_digits = 14;
constexpr std::size_t float_digits = 6;
constexpr std::size_t digits_kept_by_double = std::numeric_limits<double>::digits10;
/// No double has this many, even if it is written out exactly.
constexpr std::size_t most_double_digits = 800;

constexpr std::string_view lowest_int32 = "-2147483648";
constexpr std::string_view lowest_int64 = "-9223372036854775808";
constexpr std::string_view highest_int32 = "2147483647";

bool has_digit_at(std::string_view text, std::size_t at) { return at < text.size() && is_digit(text[at]); }

std::size_t end_of_digits(std::string_view text, std::size_t at) {
  while (has_digit_at(text, at)) ++at;
  return at;
}

std::size_t end_of_number(std::string_view text, std::size_t first_digit) {
  std::size_t end = end_of_digits(text, first_digit);
  if (has_digit_at(text, end + 1) && text[end] == '.') end = end_of_digits(text, end + 1);
  if (end + 1 >= text.size() || (text[end] != 'e' && text[end] != 'E')) return end;
  const std::size_t exponent = end + (text[end + 1] == '+' || text[end + 1] == '-' ? 2 : 1);
  return has_digit_at(text, exponent) ? end_of_digits(text, exponent) : end;
}

/// The number in plain digits, if it is an integer.
std::optional<std::string> as_integer(std::string_view number) {
  const json::Decimal decimal = json::to_decimal(number);
  if (decimal.is_zero()) return "0";
  const std::int64_t zeros = json::small_exponent(decimal.exponent).value_or(-1);
  if (zeros < 0 || zeros + std::ssize(decimal.digits) > most_integer_digits) return std::nullopt;
  return (decimal.negative ? "-" : "") + decimal.digits + std::string(static_cast<std::size_t>(zeros), '0');
}

/// Whether the number is how the value is printed: as briefly as possible, or with at least so many digits.
template <typename Real>
bool is_print_of(Real value, std::string_view number, std::size_t least_digits) {
  if (!std::isfinite(value)) return false;
  const std::size_t digits =
      std::clamp<std::size_t>(json::to_decimal(number).digits.size(), least_digits, most_double_digits);
  return json::same_number(number, formatted("{}", value)) ||
         json::same_number(number, formatted("{:.{}e}", static_cast<double>(value), digits - 1));
}

bool is_print_of_float(double value, std::string_view number, std::size_t least_digits) {
  if (std::abs(value) > std::numeric_limits<float>::max()) return false;
  const auto narrow = static_cast<float>(value);
  return is_print_of(narrow, number, least_digits) ||
         is_print_of(static_cast<double>(narrow), number, std::numeric_limits<double>::max_digits10);
}

/// The integer modulo 2^64.
std::uint64_t low_bits(std::string_view integer) {
  std::uint64_t bits = 0;
  for (const char digit : trimmed(integer, "-")) bits = (bits * 10) + static_cast<std::uint64_t>(digit - '0');
  return integer.starts_with('-') ? 0 - bits : bits;
}

bool is_beyond_int32(std::string_view number) {
  const double value = nearest_double(number);
  return as_integer(number) && (value >= 0x1p31 || value < -0x1p31);
}

/// Both are integers in plain digits, and differ.
bool is_wrap(std::string_view sent, std::string_view got) {
  if (sent.starts_with('-') && sent.substr(1) == got) return true;
  // This is what x86 makes of a double that is too large for the integer.
  if ((got == lowest_int32 || got == lowest_int64) && nearest_double(sent) >= -nearest_double(got)) return true;
  return std::ranges::any_of(std::array{8, 16, 32, 64}, [&](int width) {
    const std::uint64_t high = low_bits(sent) << (64 - width);
    return got == std::to_string(high >> (64 - width)) ||
           got == std::to_string(static_cast<std::int64_t>(high) >> (64 - width));
  });
}

/// Whether a wrap gave what a program also gives on purpose for a number out of range.
bool looks_like_limit(std::string_view sent, std::string_view got) {
  constexpr auto first_to_wrap =
      std::to_array<std::string_view>({"256", "65536", "4294967296", "18446744073709551616"});
  if (sent == "-1" || got == "1" || got == "-1") return true;
  if (got == "0") return std::ranges::find(first_to_wrap, sent) == first_to_wrap.end();
  const bool is_highest = (low_bits(got) & (low_bits(got) + 1)) == 0;
  const bool is_lowest = (~low_bits(got) & (~low_bits(got) + 1)) == 0;
  return sent.starts_with('-') ? got.starts_with('-') && is_lowest : !got.starts_with('-') && is_highest;
}

Alteration integer_alteration(const std::string& sent, std::string_view got, bool is_data) {
  const std::optional<std::string> integer = as_integer(got);
  if (!integer) return Alteration::none;
  if (is_wrap(sent, *integer)) return looks_like_limit(sent, *integer) ? Alteration::none : Alteration::wrapped;
  // The lowest integers are limits, and are floats too.
  if (got == lowest_int64 || got == lowest_int32) return Alteration::none;
  const double value = nearest_double(sent);
  const bool is_rounded = is_print_of(value, got, is_data ? float_digits : double_digits) ||
                          is_print_of_float(value, got, float_digits + 2);
  return is_rounded ? Alteration::rounded : Alteration::none;
}

Alteration fraction_alteration(std::string_view usual, std::string_view sent, std::string_view got) {
  const double value = nearest_double(sent);
  const double result = nearest_double(got);
  // Less than a half is also lost by rounding, and what is just below 0 by a limit.
  const bool is_truncated = result == std::trunc(value) && std::abs(value - result) >= 0.5 && (value > 0 || result < 0);
  if (is_truncated && as_integer(usual)) return Alteration::truncated;
  // A float shows in digits that rounding the number itself would not give.
  const bool has_noise = result != 0 && !is_print_of(value, got, 1) && is_print_of_float(value, got, float_digits + 2);
  return has_noise ? Alteration::rounded : Alteration::none;
}

/// The next number towards 0, as limits lie the other way, but not one as common as 0 and 1.
std::string neighbour_of(std::string_view number) {
  if (const std::optional<std::string> integer = as_integer(number)) {
    const int outwards = integer->starts_with('-') ? -1 : 1;
    return json::add_to_exponent(*integer, std::abs(nearest_double(number)) > 2 ? -outwards : outwards);
  }
  std::string text(number);
  char& digit = text[text.find_last_of("123456789", text.find_first_of("eE"))];
  digit = static_cast<char>(digit > '2' ? digit - 1 : digit + 1);
  return text;
}

}  // namespace

std::vector<std::string_view> numbers_in(std::string_view text) {
  std::vector<std::string_view> numbers;
  const auto follows_word = [text](std::size_t at) { return at > 0 && is_word_letter(text[at - 1]); };
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!has_digit_at(text, at) || follows_word(at)) continue;
    const std::size_t begin = at > 0 && text[at - 1] == '-' && !follows_word(at - 1) ? at - 1 : at;
    at = end_of_number(text, at);
    numbers.push_back(text.substr(begin, at - begin));
  }
  return numbers;
}

bool is_number(std::string_view text) {
  const std::size_t first = text.starts_with('-') ? 1 : 0;
  return has_digit_at(text, first) && end_of_number(text, first) == text.size();
}

std::string number_key(std::string_view number) {
  if (std::optional<std::string> integer = as_integer(number)) return std::move(*integer);
  json::Decimal decimal = json::to_decimal(number);
  // Near the ends of its range, a double keeps fewer digits.
  if (decimal.digits.size() > digits_kept_by_double || decimal.exponent.size() > 3) {
    const double value = nearest_double(number);
    if (value == 0) return "0";
    if (std::isfinite(value)) decimal = json::to_decimal(formatted("{}", value));
  }
  return (decimal.negative ? "-" : "") + decimal.digits + 'e' + decimal.exponent;
}

bool is_overflow(std::string_view sent, std::string_view got) {
  const double value = nearest_double(sent);
  if (!std::isinf(value)) return false;
  if (got == "null") return true;
  if (got.starts_with('-') != (value < 0)) return false;
  if (is_number(got)) return std::abs(nearest_double(got)) >= std::numeric_limits<double>::max();
  const std::string word = lower_case(trimmed(got, "+-."));
  return word == "inf" || word == "infinity";
}

Alteration number_alteration(std::string_view usual, std::string_view sent, std::string_view got, bool is_data) {
  if (!is_number(got)) return is_no_value(got) && is_beyond_int32(sent) ? Alteration::dropped : Alteration::none;
  if (json::same_number(got, usual) || number_key(got) == number_key(sent)) return Alteration::none;
  const std::optional<std::string> integer = as_integer(sent);
  return integer ? integer_alteration(*integer, got, is_data) : fraction_alteration(usual, sent, got);
}

Alteration possible_number_alteration(std::string_view sent, std::string_view got) {
  if (is_number(got) && json::same_number(sent, got)) return Alteration::none;
  if (is_overflow(sent, got)) return Alteration::rounded;
  const double value = nearest_double(sent);
  if (!is_number(got)) return number_alteration(sent, sent, got, true);
  if (value == nearest_double(got) || is_print_of(value, got, float_digits) ||
      is_print_of_float(value, got, float_digits)) {
    return Alteration::rounded;
  }
  const std::optional<std::string> integer = as_integer(sent);
  const std::optional<std::string> result = as_integer(got);
  if (!result) return Alteration::none;
  if (integer) return is_wrap(*integer, *result) ? Alteration::wrapped : Alteration::none;
  return std::trunc(value) == nearest_double(got) ? Alteration::truncated : Alteration::none;
}

std::string control_number(std::string_view usual, std::string_view sent, Alteration alteration) {
  const std::string integer = as_integer(sent).value_or("0");
  const bool is_negative = integer.starts_with('-');
  // A limit or a default gives the same for a number further out, and a wrap does not.
  constexpr int further = 41;
  if (alteration == Alteration::wrapped) return json::add_to_exponent(integer, is_negative ? -further : further);
  // A program that blanks what is out of its own range blanks this too.
  if (alteration == Alteration::dropped) return std::string(is_negative ? lowest_int32 : highest_int32);
  // Rounding takes this one up.
  if (alteration == Alteration::truncated) return neighbour_of(usual) + ".75";
  return alteration == Alteration::rounded && integer.size() > digits_kept_by_double ? "" : neighbour_of(usual);
}

}  // namespace jostle::compare
