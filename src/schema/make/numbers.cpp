// Doubles only suggest numbers. Each is written as an exact decimal, and the validator decides.
#include "schema/make/numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "base/format.hpp"
#include "json/number.hpp"

namespace jostle::schema::make {
namespace {

/// Integers up to this are exact in a double.
constexpr std::int64_t max_scaled = 9'000'000'000'000'000;
constexpr int max_decimals = 15;
constexpr std::int64_t tried_neighbours = 40;
constexpr double infinity = std::numeric_limits<double>::infinity();

struct IntegerFormat {
  std::string_view name;
  Number least;
  Number most;
};

/// OpenAPI's, and those that schemas made from Rust have.
const IntegerFormat* integer_format(std::string_view name) {
  const auto row = [](std::string_view format, const char* least, const char* most) {
    return IntegerFormat{format, Number{least, json::nearest_double(least)}, Number{most, json::nearest_double(most)}};
  };
  static const std::array rows = {row("int8", "-128", "127"),
                                  row("uint8", "0", "255"),
                                  row("int16", "-32768", "32767"),
                                  row("uint16", "0", "65535"),
                                  row("int32", "-2147483648", "2147483647"),
                                  row("uint32", "0", "4294967295"),
                                  row("int64", "-9223372036854775808", "9223372036854775807"),
                                  row("uint64", "0", "18446744073709551615")};
  const auto* const found = std::ranges::find(rows, name, &IntegerFormat::name);
  return found == rows.end() ? nullptr : found;
}

/// A tool that knows the format takes it for two more limits.
Rules within_formats(const Schema& schema, const Rules& rules) {
  Rules narrowed = rules;
  for (const NodeId id : rules.nodes) {
    const IntegerFormat* const format = integer_format(schema[id].format);
    if (format == nullptr) continue;
    if (!narrowed.add({.types = type::integer, .minimum = {&format->least}, .maximum = {&format->most}})) return rules;
  }
  return narrowed;
}

double power_of_ten(int exponent) {
  double power = 1;
  for (; exponent > 0; --exponent) power *= 10;
  return power;
}

std::int64_t clamped(double index, const Grid& grid) {
  const std::int64_t most = max_scaled / grid.step;
  return static_cast<std::int64_t>(std::clamp(index, -static_cast<double>(most), static_cast<double>(most)));
}

double index_of(double number, const Grid& grid) {
  return number * power_of_ten(grid.decimals) / static_cast<double>(grid.step);
}

void append_point(const Grid& grid, std::int64_t index, std::string& out) {
  std::int64_t scaled = index * grid.step;
  auto decimals = static_cast<std::size_t>(grid.decimals);
  for (; decimals > 0 && scaled % 10 == 0; --decimals) scaled /= 10;
  if (scaled < 0) out += '-';
  std::string digits = std::to_string(scaled < 0 ? -scaled : scaled);
  if (digits.size() <= decimals) digits.insert(0, decimals + 1 - digits.size(), '0');
  if (decimals > 0) digits.insert(digits.size() - decimals, 1, '.');
  out += digits;
}

std::string point_at(const Grid& grid, std::int64_t index) {
  std::string text;
  append_point(grid, index, text);
  return text;
}

/// The first index inside a limit. `side` is 1 for a lower one, and -1 for an upper one.
std::int64_t edge_of(const Grid& grid, Limit limit, int side) {
  if (limit.value == nullptr) return clamped(-side * infinity, grid);
  const std::int64_t near = clamped(std::round(index_of(limit.value->nearest, grid)), grid);
  const int order = side * compare_numbers(point_at(grid, near), limit.value->text);
  return order > 0 || (order == 0 && !limit.is_exclusive) ? near : near + side;
}

Grid between_limits(Grid grid, const Rules& rules) {
  grid.first = edge_of(grid, rules.minimum, 1);
  grid.last = edge_of(grid, rules.maximum, -1);
  return grid;
}

std::vector<const Number*> divisors_of(const Schema& schema, const Rules& rules) {
  std::vector<const Number*> divisors;
  for (const NodeId id : rules.nodes) {
    if (const std::optional<Number>& divisor = schema[id].multiple_of) divisors.push_back(&*divisor);
  }
  return divisors;
}

/// The common multiples of the divisors. It is empty if they are too fine or too large.
Grid grid_for(const Rules& rules, const std::vector<const Number*>& divisors) {
  Grid grid;
  if (divisors.empty() && rules.types != type::integer) {
    for (grid.decimals = 2; grid.decimals < max_decimals; ++grid.decimals) {
      grid = between_limits(grid, rules);
      if (grid.last - grid.first >= 20) break;
    }
    return between_limits(grid, rules);
  }
  for (const Number* divisor : divisors) {
    const std::int64_t exponent = json::small_exponent(json::to_decimal(divisor->text).exponent).value_or(0);
    if (exponent < -max_decimals) return {};
    grid.decimals = std::max(grid.decimals, static_cast<int>(-std::min<std::int64_t>(exponent, 0)));
  }
  if (rules.types == type::integer) grid.step = std::llround(power_of_ten(grid.decimals));
  for (const Number* divisor : divisors) {
    const double scaled = divisor->nearest * power_of_ten(grid.decimals);
    if (scaled < 0.5 || scaled > static_cast<double>(max_scaled)) return {};
    const std::int64_t step = std::llround(scaled);
    if (grid.step / std::gcd(grid.step, step) > max_scaled / step) return {};
    grid.step = std::lcm(grid.step, step);
  }
  return between_limits(grid, rules);
}

/// Where the theme's numbers are, or else as many at the nearer end.
Grid ordinary_part(Grid grid, const Theme& theme) {
  const std::int64_t least = clamped(std::ceil(index_of(static_cast<double>(theme.least), grid)), grid);
  const std::int64_t width =
      std::max<std::int64_t>(clamped(index_of(static_cast<double>(theme.most - theme.least), grid), grid), 20);
  const std::int64_t first = std::max(grid.first, std::min(least, grid.last - width));
  grid.last = std::min(grid.last, first + width);
  grid.first = first;
  return grid;
}

std::vector<std::string> points_from(const Grid& grid, std::int64_t start, int side) {
  std::vector<std::string> points;
  for (std::int64_t count = 0; count < tried_neighbours; ++count) {
    const std::int64_t index = start + side * count;
    if (index >= grid.first && index <= grid.last) points.push_back(point_at(grid, index));
  }
  return points;
}

/// From a limit inwards.
std::vector<std::string> numbers_at(const Rules& rules, const Grid& grid, int side) {
  const Limit limit = side > 0 ? rules.minimum : rules.maximum;
  if (limit.value == nullptr) return {};
  const double bound = limit.value->nearest;
  const bool is_beyond_grid = std::abs(index_of(bound, grid)) * static_cast<double>(grid.step) >= max_scaled;
  std::vector<std::string> numbers = points_from(grid, side > 0 ? grid.first : grid.last, side);
  if (rules.types == type::integer && !is_beyond_grid) return numbers;
  std::vector<std::string> nearer;
  if (!limit.is_exclusive) nearer.push_back(limit.value->text);
  if (const double next = std::nextafter(bound, side * infinity); std::isfinite(next)) {
    nearer.push_back(rules.types == type::integer ? formatted("{:.0f}", next) : formatted("{}", next));
  }
  numbers.insert(numbers.begin(), nearer.begin(), nearer.end());
  return numbers;
}

}  // namespace

void find_numbers(const Schema& schema, const Slot& slot, Shape& shape) {
  const Rules rules = within_formats(schema, shape.rules);
  const std::vector<const Number*> divisors = divisors_of(schema, rules);
  const Grid grid = grid_for(rules, divisors);
  const auto add_first = [&](const std::vector<std::string>& numbers) {
    const auto found = std::ranges::find_if(numbers, [&](const auto& text) { return meets(schema, slot.terms, text); });
    if (found != numbers.end() && !includes(shape.values, *found)) shape.values.push_back(*found);
  };
  if (slot.theme->role == "port") {
    // Nothing listens on 0, and 9 discards what it gets.
    add_first({"0", "9"});
    if (shape.values.empty()) add_first(numbers_at(rules, grid, -1));
    if (shape.values.empty()) add_first({"65535"});
    if (!shape.values.empty()) return;
  }
  shape.grid = grid;
  shape.ordinary = ordinary_part(grid, *slot.theme);
  shape.needs_check = rules.has_exclusions || !divisors.empty();
  const std::int64_t nearest_zero = std::max(grid.first, std::min<std::int64_t>(0, grid.last));
  add_first(points_from(grid, shape.ordinary.first + (shape.ordinary.last - shape.ordinary.first) / 4, 1));
  add_first(numbers_at(rules, grid, 1));
  add_first(numbers_at(rules, grid, -1));
  const Grid whole = between_limits({}, rules);
  add_first({point_at(whole, std::max(whole.first, std::min<std::int64_t>(0, whole.last)))});
  if (rules.minimum.value == nullptr) add_first(points_from(grid, std::min<std::int64_t>(-1, grid.last), -1));
  if (shape.values.empty()) add_first(points_from(grid, nearest_zero, 1));
  for (const Number* divisor : divisors) {
    if (shape.values.empty()) add_first({divisor->text});
  }
}

void append_random_number(const Schema& schema, const Slot& slot, const Shape& shape, Random& random, bool is_wide,
                          std::string& out) {
  const Grid& ordinary = shape.ordinary;
  const std::int64_t reach = is_wide ? 10'000'000 : 0;
  const std::int64_t first = std::max(shape.grid.first, ordinary.first - reach);
  const std::int64_t last = std::min(shape.grid.last, ordinary.last + reach);
  const std::size_t start = out.size();
  if (first <= last) {
    append_point(ordinary,
                 first + static_cast<std::int64_t>(random.below(static_cast<std::uint64_t>(last - first) + 1)), out);
    if (!shape.needs_check || meets(schema, slot.terms, std::string_view(out).substr(start))) return;
  }
  out.resize(start);
  out += shape.values[random.below(shape.values.size())];
}

std::vector<std::vector<std::string>> numbers_outside(const Schema& schema, const Shape& shape) {
  const Rules& rules = shape.rules;
  const std::vector<const Number*> divisors = divisors_of(schema, rules);
  const Rules below{.types = rules.types, .maximum = {rules.minimum.value, !rules.minimum.is_exclusive}};
  const Rules above{.types = rules.types, .minimum = {rules.maximum.value, !rules.maximum.is_exclusive}};
  std::vector<std::vector<std::string>> lists = {numbers_at(below, grid_for(below, divisors), -1),
                                                 numbers_at(above, grid_for(above, divisors), 1)};
  if (rules.types != type::integer && divisors.empty()) return lists;
  // Between two numbers of the grid lie those that are no multiple, and no integer.
  const Grid whole = grid_for(rules, {});
  const double usual = json::nearest_double(shape.values.front());
  if (!divisors.empty()) lists.push_back(points_from(whole, clamped(index_of(usual, whole), whole) - 1, 1));
  const Grid finer = between_limits({.step = 5, .decimals = std::min(shape.grid.decimals + 1, max_decimals)}, rules);
  lists.push_back(points_from(finer, clamped(index_of(usual, finer), finer) - 1, 1));
  return lists;
}

}  // namespace jostle::schema::make
