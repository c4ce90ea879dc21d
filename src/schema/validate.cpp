#include "schema/validate.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "base/letters.hpp"
#include "base/utf8.hpp"
#include "json/number.hpp"
#include "json/string.hpp"
#include "schema/branch_index.hpp"
#include "schema/equality.hpp"

namespace jostle::schema {
namespace {

constexpr std::size_t max_violations = 100;
constexpr std::uint32_t max_nested_checks = 2000;

/// To look for more members than this, it pays to sort an object's names.
constexpr std::size_t max_searched_names = 64;

/// From here on JavaScript writes a number with an exponent, and Ajv then takes a quotient for a fraction.
constexpr double max_plain_quotient = 1e21;

/// Such a number has one spelling among its like, and a double holds it exactly.
bool is_short_count(std::string_view text) { return text.size() <= 15 && std::ranges::all_of(text, is_digit); }

bool is_whole(double number) { return std::isfinite(number) && number == std::floor(number); }

/// How a schema is applied.
struct Pass {
  bool lists = false;   ///< Goes on after a broken rule, and records it.
  bool tracks = false;  ///< Notes which children were evaluated, for an `unevaluated*` further out.
};

/// One node on one value.
struct Visit {
  NodeId id;
  const Node& node;
  json::TokenId value;
  Pass pass;
  bool is_valid = true;

  bool goes_on() const { return is_valid || pass.lists; }
};

class Validator {
 public:
  Validator(const Schema& schema, json::Value top, const ValidateOptions& options,
            std::vector<Application>* applied = nullptr)
      : schema_(schema),
        document_(*top.document),
        options_(options),
        applied_(applied),
        steps_left_(200'000 + 2000 * std::int64_t{document_[top.id].next - top.id}) {}

  Validation run(NodeId node, json::TokenId value, Pass pass) {
    const bool is_valid = check(node, value, pass);
    if (is_unclear_) return {.validity = Validity::unclear, .doubt = doubt_.value_or(Violation{node, {}, value})};
    return {is_valid ? Validity::valid : Validity::invalid, std::move(violations_)};
  }

 private:
  bool check(NodeId id, json::TokenId value, Pass pass) {
    const Node& node = schema_[id];
    is_unclear_ = is_unclear_ || node.is_loop || --steps_left_ < 0 || depth_ >= max_nested_checks;
    if (is_unclear_) return false;
    const json::Kind kind = document_.kind(value);
    const std::optional<NodeId> unevaluated = unevaluated_schema(node, kind);
    const std::size_t first_evaluated = evaluated_.size();
    Visit visit{id, node, value, {pass.lists, pass.tracks || unevaluated}};
    const std::size_t first_applied = applied_ != nullptr ? applied_->size() : 0;
    if (applied_ != nullptr) applied_->push_back({id, value});
    ++depth_;
    check_value(visit);
    if (visit.goes_on()) check_kind(visit, kind);
    // After a branch has failed, what it would have evaluated is not a second broken rule.
    if (visit.goes_on() && check_in_place(visit) && unevaluated) {
      check_unevaluated(visit, *unevaluated, first_evaluated);
    }
    --depth_;
    if (applied_ != nullptr && !visit.is_valid) applied_->resize(first_applied);
    if (!pass.tracks) evaluated_.resize(first_evaluated);
    return visit.is_valid;
  }

  static std::optional<NodeId> unevaluated_schema(const Node& node, json::Kind kind) {
    if (kind == json::Kind::object) return node.unevaluated_properties;
    return kind == json::Kind::array ? node.unevaluated_items : std::nullopt;
  }

  void require(Visit& visit, bool holds, Keyword keyword, std::string_view missing = {}) {
    if (is_unclear_ && !doubt_) doubt_ = Violation{visit.id, keyword, visit.value};
    if (holds) return;
    visit.is_valid = false;
    if (!visit.pass.lists || violations_.size() >= max_violations) return;
    Violation violation{visit.id, keyword, visit.value, std::string(missing)};
    if (std::ranges::find(violations_, violation) == violations_.end()) violations_.push_back(std::move(violation));
  }

  /// Returns the answer that the options ask for.
  bool agreed(bool exact, bool as_doubles) {
    if (options_.also_as_doubles && exact != as_doubles) is_unclear_ = true;
    return options_.prefers_doubles ? as_doubles : exact;
  }

  bool found(const Pattern& pattern, std::string_view text) {
    if (is_unclear_) return false;
    const std::optional<bool> result = pattern.search(text);
    is_unclear_ = !result;
    return result.value_or(false);
  }

  bool equal(json::Value ours, json::Value theirs) {
    const json::Token& left = (*ours.document)[ours.id];
    const json::Token& right = (*theirs.document)[theirs.id];
    if (left.is_text() && right.is_text()) {
      return json::compare_strings(ours.document->content(ours.id), theirs.document->content(theirs.id)) == 0;
    }
    if (left.kind() != right.kind() || left.next - ours.id != right.next - theirs.id) return false;
    const std::string_view our_text = ours.document->text(ours.id);
    const std::string_view their_text = theirs.document->text(theirs.id);
    if (our_text == their_text) return true;
    if (is_short_count(our_text) && is_short_count(their_text)) return false;
    return rounded_hash(ours) == rounded_hash(theirs) && agreed(!json::first_difference(ours, theirs), true);
  }

  bool is_listed(const Node& node, std::span<const json::Value> list, json::Value value) {
    if (node.enumeration_by_hash.empty())
      return std::ranges::any_of(list, [&](json::Value allowed) { return equal(value, allowed); });
    const auto alike = std::ranges::equal_range(node.enumeration_by_hash, rounded_hash(value), {}, &HashedValue::hash);
    steps_left_ -= std::ssize(alike);
    return std::ranges::any_of(alike, [&](const HashedValue& allowed) { return equal(value, allowed.value); });
  }

  void check_value(Visit& visit) {
    const Node& node = visit.node;
    const json::Value value{&document_, visit.value};
    require(visit, !node.is_false, Keyword::never);
    if (node.types != type::any) require(visit, has_type(node, visit.value), Keyword::type);
    if (node.constant) require(visit, equal(value, *node.constant), Keyword::constant);
    if (node.enumeration && visit.goes_on())
      require(visit, is_listed(node, *node.enumeration, value), Keyword::enumeration);
  }

  bool has_type(const Node& node, json::TokenId value) {
    const auto allows = [&](Types types) { return (node.types & types) != 0; };
    switch (document_.kind(value)) {
      case json::Kind::null: return allows(type::null);
      case json::Kind::boolean: return allows(type::boolean);
      case json::Kind::array: return allows(type::array);
      case json::Kind::object: return allows(type::object);
      case json::Kind::number: break;
      default: return allows(type::string);
    }
    if (allows(type::fraction) || !allows(type::integer)) return allows(type::fraction);
    const std::string_view text = document_.text(value);
    const bool exact = node.integer_is_plain ? text.find_first_of(".eE") == std::string_view::npos : is_integer(text);
    return agreed(exact, is_whole(json::nearest_double(text)));
  }

  void check_kind(Visit& visit, json::Kind kind) {
    if (kind == json::Kind::number) check_number(visit);
    if (kind == json::Kind::string || kind == json::Kind::key) check_string(visit);
    if (kind == json::Kind::array) check_array(visit);
    if (kind == json::Kind::object) check_object(visit);
  }

  void check_number(Visit& visit) {
    const Node& node = visit.node;
    if (!node.minimum && !node.maximum && !node.multiple_of) return;
    const std::string_view text = document_.text(visit.value);
    const double nearest = json::nearest_double(text);
    if (node.minimum) require(visit, is_within(text, nearest, *node.minimum, 1), Keyword::minimum);
    if (node.maximum) require(visit, is_within(text, nearest, *node.maximum, -1), Keyword::maximum);
    if (!node.multiple_of) return;
    // With doubles, some validators divide, and others take the remainder and allow it a float's epsilon.
    const double step = node.multiple_of->nearest;
    const double rest = std::abs(std::fmod(nearest, step));
    const bool exact = is_multiple(text, node.multiple_of->text);
    const bool by_quotient = is_whole(nearest / step) && std::abs(nearest / step) < max_plain_quotient;
    const bool by_remainder = std::min(rest, step - rest) < 0x1p-23;
    const bool all_agree = by_quotient == exact && by_remainder == exact && is_whole(nearest / step) == exact;
    require(visit, agreed(exact, all_agree ? exact : !exact), Keyword::multiple_of);
  }

  /// `side` is 1 for a lower bound, and -1 for an upper one.
  bool is_within(std::string_view text, double nearest, const Bound& bound, int side) {
    // Rounding keeps the order, so only a tie needs the digits.
    if (nearest != bound.value.nearest) return (nearest > bound.value.nearest) == (side > 0);
    const int order = side * compare_numbers(text, bound.value.text);
    return agreed(order > 0 || (order == 0 && !bound.is_exclusive), !bound.is_exclusive);
  }

  void check_string(Visit& visit) {
    const Node& node = visit.node;
    const bool has_length = node.min_length > 0 || node.max_length < unlimited;
    const bool has_format = options_.check_format != nullptr && !node.format.empty();
    if (!has_length && !has_format && node.pattern == nullptr) return;
    std::string buffer;
    const std::string_view text = unescaped_text({&document_, visit.value}, buffer);
    if (has_length) {
      const auto length = text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
      require(visit, length >= node.min_length, Keyword::min_length);
      require(visit, length <= node.max_length, Keyword::max_length);
    }
    if (node.pattern != nullptr && visit.goes_on()) require(visit, found(*node.pattern, text), Keyword::pattern);
    if (has_format && visit.goes_on()) {
      const Validity format = options_.check_format(node.format, text);
      is_unclear_ = is_unclear_ || format == Validity::unclear;
      const auto& excuses = options_.excuses_format;
      require(visit, format == Validity::valid || (excuses && excuses(visit.id, visit.value)), Keyword::format);
    }
  }

  void check_child(Visit& visit, NodeId id, json::TokenId child) {
    if (!check(id, child, {.lists = visit.pass.lists})) visit.is_valid = false;
    if (visit.pass.tracks) evaluated_.push_back(child);
  }

  void check_array(Visit& visit) {
    const Node& node = visit.node;
    std::uint64_t size = 0;
    for (const json::TokenId element : document_.children(visit.value)) {
      const std::optional<NodeId> id = size < node.prefix_items.size() ? node.prefix_items[size] : node.items;
      if (id) check_child(visit, *id, element);
      if (!visit.goes_on()) return;
      ++size;
    }
    steps_left_ -= static_cast<std::int64_t>(size / 16);
    require(visit, size >= node.min_items, Keyword::min_items);
    require(visit, size <= node.max_items, Keyword::max_items);
    if (node.unique_items && size > 1) require(visit, is_unique(visit.value), Keyword::unique_items);
    if (node.contains) check_contains(visit, *node.contains);
  }

  bool is_unique(json::TokenId array) {
    std::vector<std::pair<std::uint64_t, json::TokenId>> hashed;
    for (const json::TokenId id : document_.children(array)) hashed.emplace_back(rounded_hash({&document_, id}), id);
    std::ranges::sort(hashed);
    for (auto one = hashed.begin(); one != hashed.end(); ++one) {
      for (auto other = one + 1; other != hashed.end() && other->first == one->first; ++other) {
        // The next check() finds that the steps have run out, but there may be none.
        is_unclear_ = is_unclear_ || --steps_left_ < 0;
        if (is_unclear_ || equal({&document_, one->second}, {&document_, other->second})) return false;
      }
    }
    return true;
  }

  void check_contains(Visit& visit, NodeId wanted) {
    const Node& node = visit.node;
    std::uint64_t matches = 0;
    for (const json::TokenId element : document_.children(visit.value)) {
      if (!check(wanted, element, {})) continue;
      ++matches;
      if (visit.pass.tracks && node.contains_evaluates) evaluated_.push_back(element);
    }
    require(visit, matches >= node.min_contains, node.min_contains == 1 ? Keyword::contains : Keyword::min_contains);
    require(visit, matches <= node.max_contains, Keyword::max_contains);
  }

  void check_object(Visit& visit) {
    const Node& node = visit.node;
    check_required(visit);
    if (!visit.goes_on()) return;
    std::uint64_t size = 0;
    for (const json::TokenId member : document_.children(visit.value)) {
      check_member(visit, member);
      if (!visit.goes_on()) return;
      ++size;
    }
    steps_left_ -= static_cast<std::int64_t>(size / 16);
    require(visit, size >= node.min_properties, Keyword::min_properties);
    require(visit, size <= node.max_properties, Keyword::max_properties);
    for (const Dependency& dependency : node.dependent_required) {
      if (!has_member(visit.value, dependency.name)) continue;
      for (const std::string& name : dependency.required) {
        require(visit, has_member(visit.value, name), Keyword::dependent_required, name);
      }
    }
  }

  void check_required(Visit& visit) {
    const bool are_many = visit.node.required.size() > max_searched_names;
    std::vector<std::string> names;
    if (are_many) {
      for (const json::TokenId member : document_.children(visit.value))
        names.push_back(json::unescape(document_.content(member - 1)));
      std::ranges::sort(names);
    }
    for (const std::string& name : visit.node.required) {
      const bool is_there = are_many ? std::ranges::binary_search(names, name) : has_member(visit.value, name);
      require(visit, is_there, Keyword::required, name);
      if (!visit.goes_on()) return;
    }
  }

  bool has_member(json::TokenId object, std::string_view name) const {
    return document_.member(object, name).has_value();
  }

  void check_member(Visit& visit, json::TokenId member) {
    const Node& node = visit.node;
    std::string buffer;
    const std::string_view name = unescaped_text({&document_, member - 1}, buffer);
    const std::optional<NodeId> declared = node.property(name);
    if (declared) check_child(visit, *declared, member);
    bool is_additional = !declared;
    for (const PatternProperty& each : node.pattern_properties) {
      if (!found(*each.pattern, name)) continue;
      is_additional = false;
      check_child(visit, each.schema, member);
    }
    if (is_additional && node.additional_properties) check_child(visit, *node.additional_properties, member);
    if (node.property_names && !check(*node.property_names, member - 1, {.lists = visit.pass.lists})) {
      visit.is_valid = false;
    }
  }

  /// Applies a schema that may fail without harm.
  bool matches(const Visit& visit, NodeId id) {
    const std::size_t before = evaluated_.size();
    const bool is_valid = check(id, visit.value, {.tracks = visit.pass.tracks});
    if (!is_valid) evaluated_.resize(before);
    return is_valid;
  }

  std::size_t count_matches(const Visit& visit, std::span<const NodeId> branches, const BranchIndex* index,
                            std::size_t enough) {
    std::size_t count = 0;
    const auto is_last = [&](NodeId branch) { return matches(visit, branch) && ++count == enough; };
    if (index == nullptr) {
      for (const NodeId branch : branches) {
        if (is_last(branch)) break;
      }
      return count;
    }
    for (const std::uint32_t at : index->candidates({&document_, visit.value})) {
      if (is_last(branches[at])) break;
    }
    return count;
  }

  void apply(Visit& visit, NodeId id) {
    if (visit.goes_on() && !check(id, visit.value, visit.pass)) visit.is_valid = false;
  }

  /// The schemas for the same value. Returns whether they all hold.
  bool check_in_place(Visit& outer) {
    Visit visit{outer.id, outer.node, outer.value, outer.pass};
    const Node& node = visit.node;
    for (const NodeId id : node.refs) apply(visit, id);
    for (const NodeId id : node.all_of) apply(visit, id);
    if (document_.kind(visit.value) == json::Kind::object) {
      for (const Property& each : node.dependent_schemas) {
        if (has_member(visit.value, each.name)) apply(visit, each.schema);
      }
    }
    if (visit.goes_on()) check_branches(visit);
    outer.is_valid = outer.is_valid && visit.is_valid;
    return visit.is_valid;
  }

  void check_branches(Visit& visit) {
    const Node& node = visit.node;
    if (!node.any_of.empty()) {
      const std::size_t enough = visit.pass.tracks ? node.any_of.size() : 1;
      require(visit, count_matches(visit, node.any_of, node.any_of_index.get(), enough) > 0, Keyword::any_of);
    }
    if (!node.one_of.empty())
      require(visit, count_matches(visit, node.one_of, node.one_of_index.get(), 2) == 1, Keyword::one_of);
    if (node.negation) require(visit, !check(*node.negation, visit.value, {}), Keyword::negation);
    if (!node.condition) return;
    if (const auto branch = matches(visit, *node.condition) ? node.then : node.otherwise) apply(visit, *branch);
  }

  void check_unevaluated(Visit& visit, NodeId id, std::size_t first) {
    const auto start = static_cast<std::ptrdiff_t>(first);
    std::vector<json::TokenId> seen(evaluated_.begin() + start, evaluated_.end());
    std::ranges::sort(seen);
    for (const json::TokenId child : document_.children(visit.value)) {
      if (visit.goes_on() && !std::ranges::binary_search(seen, child)) check_child(visit, id, child);
    }
  }

  const Schema& schema_;
  const json::Document& document_;
  const ValidateOptions& options_;
  std::vector<Application>* applied_;
  std::int64_t steps_left_;  ///< References can make a small schema into a tree of any size.
  std::uint32_t depth_ = 0;
  bool is_unclear_ = false;
  std::optional<Violation> doubt_;
  std::vector<json::TokenId> evaluated_;
  std::vector<Violation> violations_;
};

}  // namespace

Validity validity(const Schema& schema, NodeId node, json::Value value, const ValidateOptions& options) {
  return Validator(schema, value, options).run(node, value.id, {}).validity;
}

Validation validate(const Schema& schema, NodeId node, json::Value value, const ValidateOptions& options) {
  return Validator(schema, value, options).run(node, value.id, {.lists = true});
}

std::vector<Application> applications(const Schema& schema, json::Value value) {
  std::vector<Application> applied;
  const ValidateOptions options;
  Validator(schema, value, options, &applied).run(schema.root, value.id, {});
  return applied;
}

}  // namespace jostle::schema
