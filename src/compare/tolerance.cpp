#include "compare/tolerance.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

namespace jostle::compare {
namespace {

using json::Decimal;

/// More places than any number has digits.
constexpr std::int64_t far = 1'000'000'000'000;

int sign_of(const Decimal& number) {
  if (number.is_zero()) return 0;
  return number.negative ? -1 : 1;
}

/// The last twelve digits of an exponent, with its sign.
std::int64_t low_part(std::string_view exponent) {
  const bool negative = exponent.starts_with('-');
  if (negative) exponent.remove_prefix(1);
  const std::int64_t low =
      json::small_exponent(exponent.substr(exponent.size() - std::min<std::size_t>(exponent.size(), 12))).value_or(0);
  return negative ? -low : low;
}

/// `left - right` for exponents of any length, clamped to `far` either way.
std::int64_t exponent_gap(const std::string& left, const std::string& right) {
  const auto small_left = json::small_exponent(left);
  const auto small_right = json::small_exponent(right);
  if (small_left && small_right) return std::clamp(*small_left - *small_right, -far, far);
  // A short gap shows in the last digits, up to a carry.
  const std::int64_t low = low_part(left) - low_part(right);
  for (const std::int64_t gap : {low, low - far, low + far}) {
    if (json::add_to_exponent(right, gap) == left) return std::clamp(gap, -far, far);
  }
  const bool negative = left.starts_with('-');
  const bool longer = left.size() != right.size() ? left.size() > right.size() : left > right;
  const bool outweighs = negative != right.starts_with('-') || longer;
  return outweighs != negative ? far : -far;
}

struct Term {
  const Decimal* number;
  int factor;
};

/// Adds the terms place by place, lowest first, without carrying. A long run of empty places between two terms is
/// shortened: what lies below it can decide the sign only if what lies above cancels, however long the run is.
std::vector<std::int8_t> add_places(std::array<Term, 3> terms) {
  std::ranges::sort(terms, [](Term a, Term b) { return exponent_gap(a.number->exponent, b.number->exponent) < 0; });
  std::vector<std::int8_t> places;
  std::size_t lowest = 0;
  const Decimal* previous = terms[0].number;
  for (const auto [number, factor] : terms) {
    const auto gap = static_cast<std::uint64_t>(exponent_gap(number->exponent, previous->exponent));
    lowest = static_cast<std::size_t>(std::min<std::uint64_t>(lowest + gap, places.size() + 1));
    previous = number;
    std::size_t place = lowest + number->digits.size();
    places.resize(std::max(places.size(), place));
    for (const char digit : number->digits) {
      --place;
      places[place] = static_cast<std::int8_t>(places[place] + (factor * sign_of(*number) * (digit - '0')));
    }
  }
  return places;
}

bool is_positive(const std::vector<std::int8_t>& places) {
  int sum = 0;
  // All lower places together are worth less than 3 of this one.
  for (auto place = places.rbegin(); place != places.rend() && std::abs(sum) < 3; ++place) sum = (sum * 10) + *place;
  return sum > 0;
}

}  // namespace

int compare_numbers(const Decimal& left, const Decimal& right) {
  const int sign = sign_of(left);
  if (sign != sign_of(right) || sign == 0) return sign - sign_of(right);
  const std::int64_t longer =
      exponent_gap(left.exponent, right.exponent) + std::ssize(left.digits) - std::ssize(right.digits);
  const std::int64_t order = longer != 0 ? longer : left.digits.compare(right.digits);
  return sign * static_cast<int>(std::clamp<std::int64_t>(order, -1, 1));
}

bool within(const Decimal& left, const Decimal& right, const Decimal& tolerance) {
  const int order = compare_numbers(left, right);
  if (order == 0) return true;
  const int factor = order > 0 ? 1 : -1;
  return !is_positive(add_places({{{&left, factor}, {&right, -factor}, {&tolerance, -1}}}));
}

}  // namespace jostle::compare
