#include "service/steady_rules.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/letters.hpp"
#include "base/quantity.hpp"
#include "base/words.hpp"
#include "json/pattern.hpp"

namespace jostle::service {
namespace {

bool has_digits_like(std::string_view text, std::string_view form) {
  const auto fits = [](char letter, char wanted) { return wanted == '0' ? is_digit(letter) : letter == wanted; };
  return !std::ranges::search(text, form, fits).empty();
}

/// A few quick runs get the same second, the same day and often the same duration.
bool may_be_from_clock(const json::Document& output, json::TokenId id) {
  constexpr auto durations =
      std::to_array<std::string_view>({"duration", "elapsed", "expires", "latency", "time", "took", "ttl"});
  const std::string name = output.is_member(id) ? lower_case(output.content(id - 1)) : "";
  if (std::ranges::any_of(durations, [&](std::string_view word) { return name.find(word) != std::string::npos; }))
    return true;
  const std::string_view text = output.kind(id) == json::Kind::string ? output.content(id) : output.text(id);
  if (has_digits_like(text, "0000-00-00") || has_digits_like(text, "00:00:00")) return true;
  double epoch = real_number(text).value_or(0);
  for (int unit = 0; unit < 3 && epoch > 1e11; ++unit) epoch /= 1000;
  return epoch > 1.5e9 && epoch < 4e9;
}

void ignore_clock_readings(compare::Rules& rules, std::string_view input, const json::Document& output) {
  const std::vector<json::TokenId> parents = output.parents();
  for (json::TokenId id = json::root + 1; id < output.size(); ++id) {
    const bool is_scalar = output.kind(id) == json::Kind::string || output.kind(id) == json::Kind::number;
    // A short number may be in the input by chance.
    const bool is_echo = output.text(id).size() > 4 && input.find(output.text(id)) != std::string_view::npos;
    if (!is_scalar || is_echo || !may_be_from_clock(output, id)) continue;
    std::string shape = json::shape_of(output, parents, id);
    if (shape != rules.select) add_once(rules.ignore, shape);
  }
}

std::vector<compare::Result> results_of(const compare::Comparison& comparison, std::span<const std::string> outputs) {
  std::vector<compare::Result> results;
  results.reserve(outputs.size());
  for (const std::string& output : outputs) results.push_back(comparison.read(output));
  return results;
}

}  // namespace

compare::Rules steady_rules(compare::Rules rules, std::string_view input, std::span<const std::string> outputs) {
  using compare::OutputKind;
  const compare::Result first = compare::Comparison(rules).read(outputs.front());
  if (first.document) {
    ignore_clock_readings(rules, input, *first.document);
  } else if (rules.output == OutputKind::json) {
    const bool has_time = has_digits_like(outputs.front(), "00:00:00");
    rules = {.output = has_time ? OutputKind::none : OutputKind::text};
  }
  const compare::Comparison comparison(rules);
  const compare::Comparison::Instability instability = comparison.instability(results_of(comparison, outputs));
  if (instability.places.empty()) return rules;
  if (instability.flags.empty() || !first.document) return {.output = OutputKind::none};
  for (std::size_t word = 0; word + 1 < instability.flags.size(); word += 2)
    add_once(instability.flags[word] == "--unordered" ? rules.unordered : rules.ignore, instability.flags[word + 1]);
  return rules;
}

std::optional<std::vector<std::string>> unsteady_places(std::string_view input, std::span<const std::string> outputs) {
  compare::Rules rules = steady_rules({}, input, outputs);
  if (rules.output != compare::OutputKind::json || std::ranges::count(rules.unordered, "") > 0) return std::nullopt;
  for (const std::string& shape : rules.unordered) add_once(rules.ignore, shape);
  return std::move(rules.ignore);
}

}  // namespace jostle::service
