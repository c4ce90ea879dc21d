#include "schema/make/member_names.hpp"

#include <algorithm>

#include "json/string.hpp"
#include "schema/make/strings.hpp"

namespace jostle::schema::make {
namespace {

constexpr std::uint64_t usual_names = 3;
constexpr std::uint64_t max_reached_limit = 100;

void add_name(std::string_view value, std::vector<std::string>& names) {
  if (value.starts_with('"')) names.push_back(json::unescape(value.substr(1, value.size() - 2)));
}

void add_strings(const Schema& schema, const Slot& slot, const Shape& shape, std::uint64_t count, Random& random,
                 std::vector<std::string>& names) {
  if (shape.form != Form::string) {
    for (const std::string& value : shape.values) add_name(value, names);
    return;
  }
  if (shape.values.empty() || shape.tier == Tier::last_resort) return;
  add_name(shape.values.front(), names);
  for (std::uint64_t made = 1; made < count; ++made) {
    std::string value;
    append_random_string(schema, slot, shape, random, made >= usual_names, value);
    add_name(value, names);
  }
}

/// An object that declares members and says nothing of others is not meant to have any.
bool is_map(const Schema& schema, const Rules& rules) {
  bool declares = false;
  for (const NodeId id : rules.nodes) {
    const Node& node = schema[id];
    for (const auto others : {node.additional_properties, node.unevaluated_properties}) {
      if (others && !schema[*others].keywords.empty()) return true;
    }
    declares = declares || !node.properties.empty() || !node.pattern_properties.empty();
  }
  return !declares;
}

}  // namespace

std::vector<std::string> made_up_names(Graph& graph, const Theme& theme, const Rules& rules, std::uint64_t declared,
                                       const Slot* allowed, Effort& effort) {
  const Schema& schema = graph.schema;
  if (rules.size.least > max_made_up_names) return {};
  const bool has_others = is_map(schema, rules);
  // One more than the most, to break that limit with.
  const std::uint64_t wanted = rules.size.most <= max_reached_limit ? rules.size.most + 1 : rules.size.least;
  const std::uint64_t missing = wanted - std::min(wanted, declared);
  const std::uint64_t count = usual_names + 2 * missing;
  Slot plain{.theme = &theme_of("")};
  Random random(rules.nodes.empty() ? 0 : rules.nodes.front());
  std::vector<std::string> names;
  for (const NodeId id : rules.nodes) {
    for (const PatternProperty& each : schema[id].pattern_properties) {
      Shape shape{.form = Form::string, .patterns = {each.pattern}, .samplers = {&graph.sampler_for(*each.pattern)}};
      find_strings(graph, plain, shape, effort);
      add_strings(schema, plain, shape, count, random, names);
    }
  }
  if (!has_others && declared >= rules.size.least && (missing == 0 || !names.empty())) return names;
  if (allowed != nullptr) {
    for (const Shape& shape : allowed->shapes) add_strings(schema, *allowed, shape, count, random, names);
    return names;
  }
  for (std::uint64_t made = 0; made < usual_names + missing; ++made) {
    expand_outline("%w", random, names.emplace_back());
    if (made >= usual_names || missing > 0) names.back().append(1, '_').append(std::to_string(made));
    if (theme.role == "host") names.back().append(".example.com");
  }
  return names;
}

bool takes_any_name(const Schema& schema, const Rules& rules) {
  return std::ranges::all_of(
      rules.nodes, [&](NodeId id) { return schema[id].pattern_properties.empty() && !schema[id].property_names; });
}

}  // namespace jostle::schema::make
