// A schema fails if any one of its keywords does, and the opposite of a keyword is a rule like any other.
#include <algorithm>
#include <utility>

#include "schema/make/options.hpp"
#include "schema/validate.hpp"

namespace jostle::schema::make {
namespace {

constexpr std::size_t max_ways = 32;
constexpr std::size_t max_compared_values = 64;
constexpr std::size_t max_borrowed_names = 200;

Term failing(NodeId id) { return {id, Demand::fails}; }

/// Whether the types or the listed values show that nothing meets both the terms and the node.
bool excludes(const Schema& schema, const Terms& terms, NodeId other) {
  std::vector<NodeId> holding;
  for (const Term term : terms) {
    if (term == failing(other)) return true;
    if (term.demand != Demand::fails) holding.push_back(term.node);
  }
  const auto fails = [&](json::Value value) { return validity(schema, other, value) == Validity::invalid; };
  Types common = type::any;
  for (const NodeId id : conjuncts_of(schema, std::move(holding))) {
    const std::span<const json::Value> values = listed_values(schema[id]);
    if (!values.empty() && values.size() <= max_compared_values && std::ranges::all_of(values, fails)) return true;
    common &= schema[id].types;
  }
  for (const NodeId id : conjuncts_of(schema, {other})) common &= schema[id].is_false ? Types{0} : schema[id].types;
  return common == 0;
}

class Negation {
 public:
  Negation(const Schema& schema, const Rules& rules) : schema_(schema), rules_(rules) {}

  std::vector<Option> ways(NodeId top) {
    const std::vector<NodeId> nodes = conjuncts_of(schema_, {top});
    for (const NodeId id : nodes) {
      const Node& node = schema_[id];
      fails_already_ = fails_already_ || node.is_false || (node.types & rules_.types) == 0;
      their_required_.insert(their_required_.end(), node.required.begin(), node.required.end());
    }
    for (const NodeId id : nodes) {
      if (!fails_already_ && !includes(rules_.nodes, id)) break_own_keywords(schema_[id]);
      if (!fails_already_) break_branches(schema_[id]);
    }
    if (fails_already_) return {Option{.loss = Loss::none}};
    std::ranges::stable_sort(ways_, {}, &Option::loss);
    ways_.resize(std::min(ways_.size(), max_ways));
    return std::move(ways_);
  }

 private:
  void offer(Loss loss, Rules rules) { ways_.push_back({.rules = std::move(rules), .loss = loss}); }
  void offer(Terms terms) { ways_.push_back({.terms = std::move(terms), .loss = Loss::some}); }

  void break_own_keywords(const Node& node) {
    if (node.constant || node.enumeration) avoid_listed(node);
    leave(size_range(node, rules_.types));
    if (rules_.types == type::object) {
      break_object(node);
    } else if (rules_.types == type::array) {
      break_array(node);
    } else if (rules_.types == type::string) {
      if (node.pattern != nullptr) offer(Loss::slight, {.has_exclusions = true});
    } else if ((rules_.types & type::number) != 0) {
      break_number(node);
    }
  }

  void leave(Range size) {
    fails_already_ = fails_already_ || size.least > rules_.size.most || size.most < rules_.size.least;
    if (size.least > 0) offer(Loss::much, {.size = {0, size.least - 1}});
    if (size.most < unlimited) offer(Loss::much, {.size = {size.most + 1}});
  }

  void avoid_listed(const Node& node) {
    Range sizes{unlimited, 0};
    for (const json::Value value : listed_values(node)) {
      if ((type_of(value) & rules_.types) == 0) continue;
      if (!(*value.document)[value.id].is_container()) return offer(Loss::slight, {.has_exclusions = true});
      const std::uint64_t size = value.document->children(value.id).to_vector().size();
      sizes = {std::min(sizes.least, size), std::max(sizes.most, size)};
    }
    fails_already_ = fails_already_ || sizes.is_empty();
    leave(sizes);
  }

  void break_number(const Node& node) {
    if ((rules_.types & ~node.types) != 0) offer(Loss::some, {.types = type::fraction, .has_exclusions = true});
    if (node.minimum) offer(Loss::some, {.maximum = {&node.minimum->value, !node.minimum->is_exclusive}});
    if (node.maximum) offer(Loss::some, {.minimum = {&node.maximum->value, !node.maximum->is_exclusive}});
    if (node.multiple_of) offer(Loss::slight, {.has_exclusions = true});
  }

  void break_item(std::uint64_t position, NodeId id) {
    offer(Loss::some, {.size = {position + 1}, .item_terms = {ItemTerm{Range{position, position}, failing(id)}}});
  }

  void break_array(const Node& node) {
    const std::size_t prefix = node.prefix_items.size();
    for (std::size_t position = 0; position < prefix; ++position) break_item(position, node.prefix_items[position]);
    if (const auto rest = node.items ? node.items : node.unevaluated_items) break_item(prefix, *rest);
    if (!node.contains) return;
    if (node.min_contains > 0) offer(Loss::some, {.item_terms = {ItemTerm{Range{}, failing(*node.contains)}}});
    if (node.max_contains == unlimited) return;
    offer(Loss::much, {.size = {node.max_contains + 1},
                       .item_terms = {ItemTerm{Range{0, node.max_contains}, Term{*node.contains}}}});
  }

  bool is_declared(std::string_view name) const {
    return std::ranges::any_of(rules_.nodes, [&](NodeId id) { return schema_[id].property(name).has_value(); });
  }

  void break_object(const Node& node) {
    for (const std::string_view name : node.required) {
      fails_already_ = fails_already_ || includes(rules_.forbidden, name);
      if (!includes(rules_.required, name)) offer(is_declared(name) ? Loss::some : Loss::slight, {.forbidden = {name}});
    }
    for (const std::string_view name : names_to_break(node)) {
      if (fails_already_) return;
      if (!includes(rules_.forbidden, name)) break_member(node, name);
    }
    for (const Dependency& dependency : node.dependent_required) {
      for (const std::string_view name : dependency.required) {
        offer(Loss::much, {.required = {dependency.name}, .forbidden = {name}});
      }
    }
    for (const Property& each : node.dependent_schemas) {
      ways_.push_back({.terms = {failing(each.schema)}, .rules = Rules{.required = {each.name}}, .loss = Loss::much});
    }
  }

  /// The members that the value has anyway come first, since one of them usually tells the branches apart.
  std::vector<std::string_view> names_to_break(const Node& node) const {
    std::vector<std::string_view> names = rules_.required;
    for (const Property& each : node.properties) {
      if (!includes(rules_.required, each.name)) names.emplace_back(each.name);
    }
    if (!node.additional_properties && !node.unevaluated_properties && !node.property_names &&
        node.pattern_properties.empty()) {
      return names;
    }
    for (const NodeId id : rules_.nodes) {
      for (const Property& each : schema_[id].properties) {
        if (names.size() < max_borrowed_names && !includes(names, each.name)) names.emplace_back(each.name);
      }
    }
    names.emplace_back("extra");
    return names;
  }

  bool may_be_evaluated(const Node& node, std::string_view name) const {
    return std::ranges::any_of(all_in_place(schema_, applied_in_place(node)), [&](NodeId id) {
      Terms terms;
      add_member_terms(schema_[id], name, terms);
      return !terms.empty() || schema_[id].unevaluated_properties;
    });
  }

  void break_member(const Node& node, std::string_view name) {
    Terms theirs;
    add_member_terms(node, name, theirs);
    if (theirs.empty() && node.unevaluated_properties && !may_be_evaluated(node, name)) {
      theirs.push_back({*node.unevaluated_properties});
    }
    if (!allows_name(schema_, node, name)) offer(Loss::much, {.required = {name}});
    if (theirs.empty()) return;
    const Terms ours = terms_of_member(schema_, rules_, name);
    // If the node requires the member, a value without it fails too.
    const bool is_settled = includes(rules_.required, name) || includes(their_required_, name);
    for (const Term term : theirs) {
      if (includes(ours, term)) continue;
      const bool differs = excludes(schema_, ours, term.node);
      fails_already_ = fails_already_ || (differs && is_settled);
      Rules more;
      if (!is_settled) more.required = {name};
      if (!differs) more.member_terms = {{name, failing(term.node)}};
      offer(loss_of(name, term.node, is_settled, differs), std::move(more));
    }
  }

  /// To rule out a few listed values costs little. Any other schema may be much like the member's own.
  Loss loss_of(std::string_view name, NodeId theirs, bool is_settled, bool differs) const {
    if (differs) return is_declared(name) ? Loss::some : Loss::much;
    const bool lists = std::ranges::any_of(conjuncts_of(schema_, {theirs}), [&](NodeId id) {
      return !listed_values(schema_[id]).empty() || schema_[id].pattern != nullptr;
    });
    if (!lists) return Loss::much;
    return is_settled ? Loss::slight : Loss::some;
  }

  void break_branches(const Node& node) {
    for (const auto* branches : {&node.any_of, &node.one_of}) {
      Terms none;
      for (const NodeId id : *branches) none.push_back(failing(id));
      if (!none.empty()) offer(std::move(none));
    }
    for (std::size_t second = 1; second < std::min<std::size_t>(node.one_of.size(), 4); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        ways_.push_back({.terms = {Term{node.one_of[first]}, Term{node.one_of[second]}}, .loss = Loss::much});
      }
    }
    if (node.negation) offer({Term{*node.negation}});
    if (node.condition && node.then) offer({Term{*node.condition}, failing(*node.then)});
    if (node.condition && node.otherwise) offer({failing(*node.condition), failing(*node.otherwise)});
  }

  const Schema& schema_;
  const Rules& rules_;
  std::vector<std::string_view> their_required_;
  std::vector<Option> ways_;
  bool fails_already_ = false;
};

}  // namespace

std::vector<Option> ways_to_fail(const Schema& schema, const Rules& rules, NodeId id) {
  return Negation(schema, rules).ways(id);
}

}  // namespace jostle::schema::make
