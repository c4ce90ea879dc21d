#include "json/number.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

namespace jostle::json {
namespace {

std::string_view magnitude_of(std::string_view exponent) {
  return exponent.substr(std::min(exponent.find_first_not_of("+-0"), exponent.size()));
}

/// The digits without leading and trailing zeros, in the two pieces that the point makes of them.
struct Significand {
  std::string_view front;
  std::string_view back;
  std::int64_t shift = 0;  ///< What the exponent gains if they are written as an integer.

  std::size_t size() const { return front.size() + back.size(); }
  char operator[](std::size_t at) const { return at < front.size() ? front[at] : back[at - front.size()]; }
};

Significand significand_of(const NumberParts& parts) {
  Significand digits{parts.integer, parts.fraction.substr(0, parts.fraction.find_last_not_of('0') + 1)};
  if (digits.back.empty()) digits.front = digits.front.substr(0, digits.front.find_last_not_of('0') + 1);
  digits.shift = std::ssize(parts.integer) - static_cast<std::int64_t>(digits.size());
  const auto drop_zeros = [](std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of('0'), text.size()));
  };
  drop_zeros(digits.front);
  if (digits.front.empty()) drop_zeros(digits.back);
  return digits;
}

}  // namespace

NumberParts split_number(std::string_view text) {
  NumberParts parts{.negative = text.starts_with('-')};
  if (parts.negative) text.remove_prefix(1);
  const auto* const mark = std::ranges::find_if(text, [](char byte) { return byte == 'e' || byte == 'E'; });
  if (mark != text.end()) parts.exponent = {mark + 1, text.end()};
  const auto* const point = std::find(text.begin(), mark, '.');
  if (point != mark) parts.fraction = {point + 1, mark};
  parts.integer = {text.begin(), point};
  return parts;
}

std::optional<std::int64_t> small_exponent(std::string_view exponent) {
  const std::string_view digits = magnitude_of(exponent);
  if (digits.empty()) return 0;
  std::int64_t value = 0;
  const char* const first = &digits.front();
  if (std::from_chars(first, first + digits.size(), value).ec != std::errc() || value >= 4'000'000'000'000'000'000) {
    return std::nullopt;
  }
  return exponent.starts_with('-') ? -value : value;
}

std::string add_to_exponent(std::string_view exponent, std::int64_t amount) {
  if (const auto small = small_exponent(exponent)) return std::to_string(*small + amount);
  // The exponent outweighs the amount, so its sign stays, and the carry or borrow ends within one more digit.
  const bool negative = exponent.starts_with('-');
  std::string digits(1, '0');
  digits += magnitude_of(exponent);
  std::int64_t carry = negative ? -amount : amount;
  for (auto digit = digits.rbegin(); carry != 0; ++digit) {
    carry += *digit - '0';
    const std::int64_t last = ((carry % 10) + 10) % 10;
    *digit = static_cast<char>('0' + last);
    carry = (carry - last) / 10;
  }
  return std::string(negative ? "-" : "").append(magnitude_of(digits));
}

Decimal to_decimal(std::string_view text) {
  const NumberParts parts = split_number(text);
  const Significand digits = significand_of(parts);
  if (digits.size() == 0) return {parts.negative, "", "0"};
  return {parts.negative, std::string(digits.front).append(digits.back), add_to_exponent(parts.exponent, digits.shift)};
}

bool same_number(std::string_view left, std::string_view right) {
  if (left == right) return true;
  const NumberParts ours = split_number(left);
  const NumberParts theirs = split_number(right);
  const Significand our_digits = significand_of(ours);
  const Significand their_digits = significand_of(theirs);
  if (our_digits.size() != their_digits.size()) return false;
  if (our_digits.size() == 0) return true;
  for (std::size_t at = 0; at < our_digits.size(); ++at) {
    if (our_digits[at] != their_digits[at]) return false;
  }
  return ours.negative == theirs.negative &&
         add_to_exponent(ours.exponent, our_digits.shift) == add_to_exponent(theirs.exponent, their_digits.shift);
}

// libc++ has no std::from_chars for double. Without a decimal point, strtod() does not depend on the locale.
double nearest_double(std::string_view number) {
  const Decimal exact = to_decimal(number);
  const std::string text = (exact.negative ? "-0" : "0") + exact.digits + 'e' + exact.exponent;
  return std::strtod(text.c_str(), nullptr);
}

}  // namespace jostle::json
