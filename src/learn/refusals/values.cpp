#include "learn/refusals/values.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "base/words.hpp"
#include "json/string.hpp"

namespace jostle::learn::refusals {
namespace {

using Values = std::vector<std::string>;

/// A bound beyond this is not built, since the case would be too slow to be worth its run.
constexpr std::size_t largest_value_bytes = 1 << 16;

/// The value that was refused. A member that is absent reads as null.
struct Refused {
  json::Kind kind = json::Kind::null;
  std::string_view text;
  std::vector<std::string_view> elements;
};

/// Leaves room to add or subtract one.
std::optional<std::int64_t> integer_in(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool fits = error == std::errc() && number != INT64_MAX && number != INT64_MIN;
  return fits && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

void add_choice(const Term& choice, const Refused& refused, Values& values) {
  // Python writes its literals with a capital.
  const std::string literal = choice.text == "None" ? "null" : lower_case(choice.text);
  const bool is_literal = is_number(literal) || among(literal, "true false null");
  const bool as_literal = is_literal && (choice.is_bare() || refused.kind != json::Kind::string);
  if (as_literal) add_once(values, literal);
  if (!as_literal || choice.is_quoted() || refused.kind == json::Kind::string)
    add_once(values, json::quote(choice.text));
}

bool has_type(const Refused& refused, const Type& type) {
  if (refused.kind != type.kind) return false;
  // A small whole number has every numeric type, so it was refused for another reason.
  const std::optional<std::int64_t> number = integer_in(refused.text);
  const bool is_any_integer = type.names.starts_with("integer");
  return !type.is_narrow || (number && (is_any_integer || (*number >= 0 && *number <= INT8_MAX)));
}

void add_typed(const WantedType& wanted, const Refused& refused, Values& values) {
  const bool has_it = has_type(refused, *wanted.type);
  if (wanted.element != nullptr) {
    add_once(values, "[" + wanted.element->samples()[0] + "]");
    if (!has_it) add_once(values, "[]");
  } else if (!has_it) {
    for (const std::string& sample : wanted.type->samples()) add_once(values, sample);
  }
}

/// A string is made anew, since the start of a path or an address may be a real one.
void add_of_length(json::Kind kind, std::int64_t length, const Refused& refused, Values& values) {
  if (length < 0 || length > std::int64_t{largest_value_bytes}) return;
  const auto count = static_cast<std::size_t>(length);
  if (kind == json::Kind::string) return add_once(values, json::quote(std::string(count, 'x')));
  std::string array = "[";
  for (std::size_t at = 0; at < count; ++at) {
    if (at > 0) array += ',';
    array += refused.elements.empty() ? "1" : refused.elements[at % refused.elements.size()];
    if (array.size() > largest_value_bytes) return;
  }
  add_once(values, array + "]");
}

/// The kind of value that a bound is for.
json::Kind bounded_kind(const Demand& demand, const Refused& refused) {
  using enum json::Kind;
  const auto wants = [&](json::Kind kind) {
    return kind != refused.kind &&
           std::ranges::any_of(demand.types, [&](const WantedType& wanted) { return wanted.type->kind == kind; });
  };
  if (wants(number)) return number;
  if (wants(array) || (refused.kind == array && !wants(string))) return array;
  return std::ranges::any_of(demand.bounds, &Bound::is_length) || wants(string) ? string : number;
}

/// The step from a bound into its range, which leads away from the refused value. Where that is on the bound, both.
std::vector<int> steps_inward(std::int64_t bound, json::Kind kind, const Refused& refused) {
  if (refused.kind != kind) return {1, -1};
  std::optional<std::int64_t> now = integer_in(refused.text.substr(0, refused.text.find('.')));
  if (kind == json::Kind::array) now = std::ssize(refused.elements);
  if (kind == json::Kind::string) now = std::ssize(refused.text) - 2;
  if (!now || *now == bound) return {1, -1};
  return {*now < bound ? 1 : -1};
}

void add_bounded(const Bound& bound, const Demand& demand, const Refused& refused, Values& values) {
  const json::Kind kind = bounded_kind(demand, refused);
  const std::optional<std::int64_t> number = integer_in(bound.number);
  if (!number) {
    if (kind == json::Kind::number) add_once(values, bound.number);
    return;
  }
  const bool is_exclusive = std::ranges::any_of(
      demand.bounds, [&](const Bound& other) { return other.is_exclusive && other.number == bound.number; });
  std::vector<int> steps = is_exclusive ? steps_inward(*number, kind, refused) : std::vector<int>();
  steps.push_back(0);
  // The bound itself was refused, so it is exclusive after all, unless the number only repeats the value.
  if (!is_exclusive && !bound.is_implied && kind == json::Kind::number && refused.text == bound.number)
    steps = demand.bounds.size() == 1 ? std::vector{1, -1} : std::vector<int>();
  for (const int step : steps) {
    if (kind == json::Kind::number) {
      add_once(values, std::to_string(*number + step));
    } else {
      add_of_length(kind, *number + step, refused, values);
    }
  }
}

}  // namespace

Values values_for(const Demand& demand, const json::Document& document, std::optional<json::TokenId> refused) {
  constexpr std::size_t most_bounds = 6;
  Refused now;
  if (refused) now = {document.kind(*refused), document.text(*refused)};
  if (now.kind == json::Kind::array) {
    for (const json::TokenId element : document.children(*refused)) now.elements.push_back(document.text(element));
  }
  Values values;
  for (const Term& choice : demand.choices) add_choice(choice, now, values);
  const bool has_formats = std::ranges::any_of(demand.types, [](const WantedType& wanted) {
    return wanted.type->is_narrow && wanted.type->kind == json::Kind::string;
  });
  const bool has_number = !std::ranges::all_of(demand.bounds, &Bound::is_implied);
  for (std::size_t at = 0; at < std::min(demand.bounds.size(), most_bounds); ++at) {
    const Bound& bound = demand.bounds[at];
    if (!bound.is_implied || (!has_number && !has_formats)) add_bounded(bound, demand, now, values);
  }
  std::erase(values, now.text);
  // A plain value of the type is unlikely to be one of the choices, or within the bounds.
  if (values.empty() || has_formats) {
    for (const WantedType& wanted : demand.types) add_typed(wanted, now, values);
  }
  std::erase(values, now.text);
  return values;
}

}  // namespace jostle::learn::refusals
