#include "schema/make/options.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "schema/branch_index.hpp"

namespace jostle::schema::make {
namespace {

/// The matches of `contains` stand together: at the start, after one element, after those that have schemas of their
/// own, or after all that there must be so far.
constexpr std::size_t places_for_matches = 4;

constexpr std::size_t tried_rivals = 8;
constexpr std::size_t most_branches_compared_in_pairs = 64;

Option matches_from(const Node& node, std::uint64_t first) {
  const NodeId wanted = node.contains.value_or(0);
  const std::uint64_t end = std::min(first + node.min_contains, unlimited);
  Option option;
  if (end > first) {
    option.rules.size.least = end;
    option.rules.item_terms.push_back({Range{first, end - 1}, Term{wanted}});
  }
  if (node.max_contains < unlimited) {
    if (first > 0) option.rules.item_terms.push_back({Range{0, first - 1}, Term{wanted, Demand::fails}});
    option.rules.item_terms.push_back({Range{end}, Term{wanted, Demand::fails}});
  }
  if (node.max_contains < node.min_contains) option.rules.types = 0;
  return option;
}

Option contains_option(const Schema& schema, const Rules& rules, const Node& node, std::size_t index) {
  if (index < 2) return matches_from(node, index);
  if (index == 3) return matches_from(node, rules.size.least);
  std::uint64_t prefix = 0;
  for (const NodeId id : rules.nodes) prefix = std::max<std::uint64_t>(prefix, schema[id].prefix_items.size());
  return matches_from(node, prefix);
}

/// The names that an object may get under the rules and this branch, apart from made-up ones.
std::vector<std::string_view> possible_names(const Schema& schema, const Rules& rules, NodeId branch) {
  std::vector<NodeId> nodes = all_in_place(schema, {branch});
  nodes.insert(nodes.end(), rules.nodes.begin(), rules.nodes.end());
  std::vector<std::string_view> names = rules.required;
  for (const NodeId id : nodes) {
    const Node& node = schema[id];
    names.insert(names.end(), node.required.begin(), node.required.end());
    for (const Property& each : node.properties) names.emplace_back(each.name);
    for (const Dependency& each : node.dependent_required)
      names.insert(names.end(), each.required.begin(), each.required.end());
  }
  return names;
}

/// Whether an object surely may have this member, as far as the node's own keywords go.
bool leaves_room_for(const Node& node, std::string_view name) {
  const bool is_open = !node.additional_properties && !node.unevaluated_properties && node.pattern_properties.empty();
  return !node.negation && !node.property_names && node.max_properties == unlimited && (is_open || node.property(name));
}

/// The branches of an indexed `oneOf` that an object for the chosen one may match too. Nothing if all are to be tried.
/// Where only an optional tag tells very many apart, the object gets that tag.
std::optional<std::vector<std::uint32_t>> rivals_for_object(const Schema& schema, const Rules& rules, const Node& node,
                                                            std::size_t chosen, Rules& added) {
  const BranchIndex& index = *node.one_of_index;
  const std::string_view tag = index.tag() ? std::string_view(*index.tag()) : std::string_view();
  auto by_tag = index.tag() ? index.rivals(chosen) : std::nullopt;
  std::vector<NodeId> parts = conjuncts_of(schema, {node.one_of[chosen]});
  const auto requires_tag = [&](NodeId id) { return includes(schema[id].required, tag); };
  if (by_tag && (includes(rules.required, tag) || std::ranges::any_of(parts, requires_tag))) return by_tag;

  // A choice that is made later could bring any name.
  std::size_t choices = 0;
  for (const NodeId id : rules.nodes) choices += choices_of(schema, id, type::object).size();
  if (node.one_of.size() <= most_branches_compared_in_pairs || choices > 1) return std::nullopt;
  if (index.are_told_apart_by_names()) {
    std::vector<std::uint32_t> rivals = index.candidates(possible_names(schema, rules, node.one_of[chosen]));
    // The name that one more branch forbids gives the invalid document that matches two.
    rivals.push_back(static_cast<std::uint32_t>((chosen + 1) % node.one_of.size()));
    return rivals;
  }
  parts.insert(parts.end(), rules.nodes.begin(), rules.nodes.end());
  const auto leaves_room = [&](NodeId id) { return leaves_room_for(schema[id], tag); };
  if (!by_tag || includes(rules.forbidden, tag) || !std::ranges::all_of(parts, leaves_room)) return std::nullopt;
  added.required.push_back(tag);
  return by_tag;
}

/// The branches of a `oneOf` that are enough to try to fail, once the chosen one holds with the `added` rules.
std::vector<std::uint32_t> rivals_of(const Schema& schema, const Rules& rules, const Node& node, std::size_t chosen,
                                     Rules& added) {
  const auto is_never_built = [&](NodeId id) {
    return (schema[id].types & rules.types) == 0 || !listed_values(schema[id]).empty();
  };
  if (std::ranges::any_of(conjuncts_of(schema, {node.one_of[chosen]}), is_never_built)) return {};
  const bool is_object = rules.types == type::object;
  if (node.one_of_index && is_object) {
    if (auto rivals = rivals_for_object(schema, rules, node, chosen, added)) return std::move(*rivals);
  }
  const std::size_t tried = node.one_of_index && !is_object ? std::min(tried_rivals, node.one_of.size()) : 0;
  // Branches without `type` allow all that is no object, and one that cannot fail settles it.
  for (std::uint32_t other = 0; other < tried; ++other) {
    if (other != chosen && ways_to_fail(schema, rules, node.one_of[other]).empty()) return {other};
  }
  std::vector<std::uint32_t> all(node.one_of.size());
  std::iota(all.begin(), all.end(), 0U);
  return all;
}

Option only_branch(const Schema& schema, const Rules& rules, const Node& node, std::size_t chosen) {
  Option option{.terms = {Term{node.one_of[chosen]}}};
  for (const std::uint32_t rival : rivals_of(schema, rules, node, chosen, option.rules)) {
    if (rival != chosen) option.terms.push_back({node.one_of[rival], Demand::fails});
  }
  return option;
}

Option condition_option(const Node& node, bool holds) {
  Option option{.terms = {Term{node.condition.value_or(0), holds ? Demand::holds : Demand::fails}}};
  if (const auto branch = holds ? node.then : node.otherwise) option.terms.push_back({*branch});
  return option;
}

Option dependency_option(const Node& node, Choice choice, bool is_present) {
  const bool has_schema = choice.keyword == Keyword::dependent_schemas;
  Option option;
  (is_present ? option.rules.required : option.rules.forbidden)
      .emplace_back(has_schema ? node.dependent_schemas[choice.index].name
                               : node.dependent_required[choice.index].name);
  if (!is_present) return option;
  if (has_schema) {
    option.terms.push_back({node.dependent_schemas[choice.index].schema});
  } else {
    const std::vector<std::string>& names = node.dependent_required[choice.index].required;
    option.rules.required.insert(option.rules.required.end(), names.begin(), names.end());
  }
  return option;
}

}  // namespace

std::vector<Choice> choices_of(const Schema& schema, NodeId id, Types types) {
  const Node& node = schema[id];
  std::vector<Choice> choices;
  if (!node.one_of.empty()) choices.push_back({id, Keyword::one_of});
  if (!node.any_of.empty()) choices.push_back({id, Keyword::any_of});
  if (node.condition) choices.push_back({id, Keyword::condition});
  if (types == type::array && node.contains) choices.push_back({id, Keyword::contains});
  if (types != type::object) return choices;
  for (std::uint32_t index = 0; index < node.dependent_required.size(); ++index) {
    choices.push_back({id, Keyword::dependent_required, index});
  }
  for (std::uint32_t index = 0; index < node.dependent_schemas.size(); ++index) {
    choices.push_back({id, Keyword::dependent_schemas, index});
  }
  return choices;
}

std::size_t option_count(const Schema& schema, Choice choice) {
  switch (choice.keyword) {
    case Keyword::one_of: return schema[choice.node].one_of.size();
    case Keyword::any_of: return schema[choice.node].any_of.size();
    case Keyword::contains: return places_for_matches;
    default: return 2;
  }
}

Option option_at(const Schema& schema, const Rules& rules, Choice choice, std::size_t index) {
  const Node& node = schema[choice.node];
  switch (choice.keyword) {
    case Keyword::one_of: return only_branch(schema, rules, node, index);
    case Keyword::any_of: return {.terms = {Term{node.any_of[index]}}};
    case Keyword::contains: return contains_option(schema, rules, node, index);
    case Keyword::condition: return condition_option(node, index == 1);
    default: return dependency_option(node, choice, index == 1);
  }
}

}  // namespace jostle::schema::make
