#include "schema/make/rules.hpp"

#include <string>

#include "json/parse.hpp"
#include "json/string.hpp"
#include "schema/formats.hpp"
#include "schema/validate.hpp"

namespace jostle::schema::make {
namespace {

/// `side` is 1 for a lower limit, and -1 for an upper one.
void tighten(Limit& limit, Limit other, int side) {
  if (other.value == nullptr) return;
  const int order = limit.value == nullptr ? 1 : side * compare_numbers(other.value->text, limit.value->text);
  if (order > 0 || (order == 0 && other.is_exclusive)) limit = other;
}

bool is_consistent(const Rules& rules) {
  if (rules.types == 0 || rules.size.is_empty() || rules.required.size() > rules.size.most) return false;
  if (rules.minimum.value != nullptr && rules.maximum.value != nullptr &&
      rules.minimum.value->nearest > rules.maximum.value->nearest) {
    return false;
  }
  return std::ranges::none_of(rules.forbidden, [&](std::string_view name) { return includes(rules.required, name); });
}

template <typename Names>
void add_names(std::vector<std::string_view>& list, const Names& names) {
  for (const std::string_view name : names) {
    if (!includes(list, name)) list.push_back(name);
  }
}

/// Whether `evaluates` is true of the node, or of one that it applies among those that hold.
template <typename Evaluates>
bool is_evaluated(const Schema& schema, const Rules& rules, NodeId top, const Evaluates& evaluates) {
  std::vector<NodeId> found = {top};
  for (std::size_t next = 0; next < found.size(); ++next) {
    const Node& node = schema[found[next]];
    if (evaluates(node, next > 0)) return true;
    for (const NodeId id : applied_in_place(node)) {
      if (includes(rules.nodes, id) && !includes(found, id)) found.push_back(id);
    }
  }
  return false;
}

}  // namespace

bool Rules::add(const Rules& more) {
  types &= more.types;
  size.narrow(more.size);
  tighten(minimum, more.minimum, 1);
  tighten(maximum, more.maximum, -1);
  add_names(required, more.required);
  add_names(forbidden, more.forbidden);
  member_terms.insert(member_terms.end(), more.member_terms.begin(), more.member_terms.end());
  item_terms.insert(item_terms.end(), more.item_terms.begin(), more.item_terms.end());
  has_exclusions = has_exclusions || more.has_exclusions;
  return is_consistent(*this);
}

bool Rules::add(const Schema& schema, NodeId id) {
  const Node& node = schema[id];
  // Listed values are tried as they are, so nothing needs to be built for them.
  if (node.is_false || node.constant || node.enumeration) return false;
  nodes.push_back(id);
  size.narrow(size_range(node, types));
  if (types == type::object && required.empty()) {
    required.assign(node.required.begin(), node.required.end());  // They differ, and comparing them is quadratic.
  } else if (types == type::object) {
    add_names(required, node.required);
  }
  if ((types & type::number) != 0) {
    if (node.minimum) tighten(minimum, {&node.minimum->value, node.minimum->is_exclusive}, 1);
    if (node.maximum) tighten(maximum, {&node.maximum->value, node.maximum->is_exclusive}, -1);
  }
  types &= node.types;
  return is_consistent(*this);
}

Range size_range(const Node& node, Types types) {
  if (types == type::string) return {node.min_length, node.max_length};
  if (types == type::array) return {node.min_items, node.max_items};
  if (types == type::object) return {node.min_properties, node.max_properties};
  return {};
}

Types type_of(json::Value value) {
  switch (value.document->kind(value.id)) {
    case json::Kind::null: return type::null;
    case json::Kind::boolean: return type::boolean;
    case json::Kind::number: return type::number;
    case json::Kind::array: return type::array;
    case json::Kind::object: return type::object;
    default: return type::string;
  }
}

void add_member_terms(const Node& node, std::string_view name, Terms& out) {
  const std::size_t before = out.size();
  if (const auto declared = node.property(name)) out.push_back({*declared});
  for (const PatternProperty& each : node.pattern_properties) {
    if (each.pattern->search(name).value_or(true)) out.push_back({each.schema});
  }
  if (out.size() == before && node.additional_properties) out.push_back({*node.additional_properties});
}

Terms terms_of_member(const Schema& schema, const Rules& rules, std::string_view name) {
  const auto evaluates = [&](const Node& node, bool is_inner) {
    Terms own;
    add_member_terms(node, name, own);
    return !own.empty() || (is_inner && node.unevaluated_properties);
  };
  Terms terms;
  for (const NodeId id : rules.nodes) {
    const Node& node = schema[id];
    add_member_terms(node, name, terms);
    if (node.unevaluated_properties && !is_evaluated(schema, rules, id, evaluates)) {
      terms.push_back({*node.unevaluated_properties});
    }
  }
  for (const MemberTerm& each : rules.member_terms) {
    if (each.name == name) terms.push_back(each.term);
  }
  return terms;
}

Terms terms_of_item(const Schema& schema, const Rules& rules, std::uint64_t position) {
  Terms terms;
  for (const ItemTerm& each : rules.item_terms) {
    if (each.positions.contains(position)) terms.push_back(each.term);
  }
  const auto evaluates = [&](const Node& node, bool is_inner) {
    return position < node.prefix_items.size() || node.items || (is_inner && node.unevaluated_items) ||
           (node.contains && node.contains_evaluates && includes(terms, Term{*node.contains}));
  };
  for (const NodeId id : rules.nodes) {
    const Node& node = schema[id];
    if (position < node.prefix_items.size()) {
      terms.push_back({node.prefix_items[position]});
    } else if (node.items) {
      terms.push_back({*node.items});
    } else if (node.unevaluated_items && !is_evaluated(schema, rules, id, evaluates)) {
      terms.push_back({*node.unevaluated_items});
    }
  }
  return terms;
}

bool allows_name(const Schema& schema, const Node& node, std::string_view name) {
  return !node.property_names || meets(schema, {Term{*node.property_names}}, json::quote(name));
}

bool meets(const Schema& schema, const Terms& terms, json::Value value) {
  return std::ranges::all_of(terms, [&](Term term) {
    if (term.demand == Demand::own_keywords) return true;
    return all_find(term.demand == Demand::holds ? Validity::valid : Validity::invalid, schema, term.node, value);
  });
}

bool meets(const Schema& schema, const Terms& terms, std::string_view text) {
  const json::Parsed parsed = json::try_parse(std::string(text));
  return parsed.document && meets(schema, terms, {&*parsed.document});
}

}  // namespace jostle::schema::make
