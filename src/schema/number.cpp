#include "schema/number.hpp"

#include <algorithm>
#include <cstdint>

#include "json/number.hpp"

namespace jostle::schema {
namespace {

int sign_of(const json::Decimal& number) {
  if (number.is_zero()) return 0;
  return number.negative ? -1 : 1;
}

/// For integers in their shortest form.
int compare_integers(std::string_view left, std::string_view right) {
  const int sign = left.starts_with('-') ? -1 : 1;
  if (left.starts_with('-') != right.starts_with('-')) return sign;
  if (left.size() != right.size()) return left.size() < right.size() ? -sign : sign;
  return sign * std::clamp(left.compare(right), -1, 1);
}

/// The power of ten just above the number.
std::string order_of(const json::Decimal& number) {
  return json::add_to_exponent(number.exponent, static_cast<std::int64_t>(number.digits.size()));
}

void subtract_digits(std::string& from, std::string_view amount) {
  int borrow = 0;
  for (std::size_t place = 1; place <= from.size(); ++place) {
    char& digit = from[from.size() - place];
    const int rest = digit - '0' - borrow - (place <= amount.size() ? amount[amount.size() - place] - '0' : 0);
    borrow = rest < 0 ? 1 : 0;
    digit = static_cast<char>('0' + rest + 10 * borrow);
  }
  from.erase(0, from.find_first_not_of('0'));
}

/// Long division.
bool divides_digits(std::string_view divisor, std::string_view digits) {
  std::string rest;
  for (const char digit : digits) {
    if (!rest.empty() || digit != '0') rest += digit;
    while (compare_integers(rest, divisor) >= 0) subtract_digits(rest, divisor);
  }
  return rest.empty();
}

}  // namespace

int compare_numbers(std::string_view left, std::string_view right) {
  if (left == right) return 0;
  const json::Decimal ours = json::to_decimal(left);
  const json::Decimal theirs = json::to_decimal(right);
  const int sign = sign_of(ours);
  if (sign != sign_of(theirs)) return sign - sign_of(theirs);
  const int order = compare_integers(order_of(ours), order_of(theirs));
  return sign * (order != 0 ? order : std::clamp(ours.digits.compare(theirs.digits), -1, 1));
}

bool is_integer(std::string_view number) {
  return number.find_first_of(".eE") == std::string_view::npos || !json::to_decimal(number).exponent.starts_with('-');
}

bool is_multiple(std::string_view number, std::string_view divisor) {
  json::Decimal value = json::to_decimal(number);
  const json::Decimal step = json::to_decimal(divisor);
  if (value.is_zero()) return true;
  if (compare_integers(value.exponent, step.exponent) < 0) return false;
  // Zeros only supply factors of 2 and 5, and the step has fewer than four of those for each digit.
  const auto most_zeros = static_cast<std::int64_t>(4 * step.digits.size());
  std::int64_t zeros = 0;
  while (zeros < most_zeros && json::add_to_exponent(step.exponent, zeros) != value.exponent) ++zeros;
  return divides_digits(step.digits, value.digits.append(static_cast<std::size_t>(zeros), '0'));
}

}  // namespace jostle::schema
