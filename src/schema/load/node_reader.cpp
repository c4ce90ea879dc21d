#include "schema/load/node_reader.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "json/number.hpp"
#include "json/string.hpp"
#include "schema/equality.hpp"

namespace jostle::schema {
namespace {

constexpr std::size_t max_searched_values = 16;

class NodeReader {
 public:
  NodeReader(Location schema, Links& links)
      : schema_(schema),
        document_(schema.document()),
        dialect_(schema.resource->dialect),
        links_(links),
        members_(members_of(schema.value())) {}

  Node read() {
    node_.source = schema_.value();
    node_.is_false = document_.text(schema_.token) == "false";
    node_.integer_is_plain = dialect_.draft == Draft::v4;
    node_.contains_evaluates = dialect_.draft == Draft::v2020;
    const json::Kind kind = document_.kind(schema_.token);
    if (kind != json::Kind::object && kind != json::Kind::boolean) expected("a schema", schema_.token);
    const bool is_only_reference = dialect_.draft <= Draft::v7 && sibling("$ref");
    for (const Member& member : members_) {
      read_annotation(member);
      row_ = rule_named(member, is_only_reference && member.name != "$ref");
      if (row_ != nullptr && row_->keyword) read_rule(*row_->keyword, member.value);
    }
    const std::string_view nullable = is_set("nullable") ? "nullable" : "x-nullable";
    if (dialect_.is_openapi && is_set(nullable)) allow_null(*sibling(nullable));
    if (!dialect_.is_openapi && is_set("nullable") && links_.reads_ignored_rule()) node_.types |= type::null;
    return std::move(node_);
  }

 private:
  /// To the letter, `nullable` only widens `type`. Generators also put it beside `enum`, `$ref` and `allOf`, and mean
  /// it.
  void allow_null(json::TokenId flag) {
    node_.types |= type::null;
    const bool may_refuse_null = node_.enumeration || node_.constant || !node_.refs.empty() || !node_.all_of.empty() ||
                                 !node_.any_of.empty() || !node_.one_of.empty();
    if (!may_refuse_null) return;
    Node outer{.read_only = node_.read_only, .write_only = node_.write_only, .source = node_.source};
    outer.keywords = {{Keyword::condition, flag}, {Keyword::otherwise, flag}};
    outer.condition = links_.added({.types = type::null, .source = node_.source, .keywords = {{Keyword::type, flag}}});
    outer.otherwise = links_.added(std::move(node_));
    node_ = std::move(outer);
  }

  /// OpenAPI documents mix the drafts, and have `required` and `type` in forms that are about no JSON value.
  const KeywordRow* row_for(const Member& member) const {
    const KeywordRow* const own = find_keyword(member.name, dialect_.draft);
    if (!dialect_.is_openapi) return own;
    const std::string_view text = document_.text(member.value);
    const bool is_boolean = document_.kind(member.value) == json::Kind::boolean;
    if ((member.name == "required" && is_boolean) || (member.name == "type" && text == R"("file")")) return nullptr;
    if (member.name == "exclusiveMinimum" || member.name == "exclusiveMaximum")
      return find_keyword(member.name, is_boolean ? Draft::v4 : Draft::v2020);
    if (member.name == "const" || (member.name == "items" && is_array(member.value)))
      return find_keyword(member.name, Draft::v7);
    return own;
  }

  [[noreturn]] void expected(std::string_view what, json::TokenId value, std::string_view advice = {}) const {
    refuse_at(schema_.at(value),
              formatted("expected {}, not {}{}", what, excerpt(document_.text(value), 0, 40), advice));
  }

  /// For a malformed value of the current keyword, which may be meant for another draft.
  std::string draft_advice(json::TokenId value) const {
    const KeywordRow* const other = find_rule_in_any_draft(row_->name, {&document_, value});
    if (other == nullptr) return "";
    return formatted("; draft {} has this form: name the draft in $schema, or else with --draft", name_of(other->last));
  }

  std::optional<json::TokenId> sibling(std::string_view name) const {
    const auto found = std::ranges::find(members_, name, &Member::name);
    return found == members_.end() ? std::nullopt : std::optional(found->value);
  }

  bool is_set(std::string_view name) const {
    const auto value = sibling(name);
    return value && document_.text(*value) == "true";
  }

  bool is_array(json::TokenId value) const { return document_.kind(value) == json::Kind::array; }
  std::string string(json::TokenId value) const { return json::unescape(document_.content(value)); }

  Number number(json::TokenId value) const {
    return {std::string(document_.text(value)), json::nearest_double(document_.text(value))};
  }

  std::uint64_t count(json::TokenId value) const {
    return static_cast<std::uint64_t>(
        std::min(json::nearest_double(document_.text(value)), static_cast<double>(unlimited)));
  }

  std::vector<json::Value> values(json::TokenId array) const {
    std::vector<json::Value> list;
    for (const json::TokenId element : document_.children(array)) list.push_back({&document_, element});
    return list;
  }

  std::vector<std::string> names(json::TokenId array) const {
    std::vector<std::string> list;
    std::set<std::string> seen;
    for (const json::TokenId element : document_.children(array)) {
      if (seen.insert(string(element)).second) list.push_back(string(element));
    }
    return list;
  }

  Types types(json::TokenId value) const {
    if (!is_array(value)) return types_named(string(value));
    Types all = 0;
    for (const json::TokenId name : document_.children(value)) all |= types(name);
    return all;
  }

  NodeId subschema(json::TokenId value) { return links_.subschema(schema_.at(value), row_->name); }

  std::vector<NodeId> subschemas(json::TokenId array) {
    std::vector<NodeId> list;
    for (const json::TokenId element : document_.children(array)) list.push_back(subschema(element));
    return list;
  }

  /// These are read in every draft, and passed over if they are malformed.
  void read_annotation(const Member& member) {
    const auto& [name, value] = member;
    if (name == "default") node_.default_value = json::Value{&document_, value};
    if (name == "example") node_.examples.push_back({&document_, value});
    if (name == "examples" && is_array(value)) std::ranges::copy(values(value), std::back_inserter(node_.examples));
    if (name == "readOnly") node_.read_only = is_set(name);
    if (name == "writeOnly") node_.write_only = is_set(name);
    if (name == "deprecated") node_.deprecated = is_set(name);
    if (document_.kind(value) != json::Kind::string) return;
    if (name == "title") node_.title = string(value);
    if (name == "contentEncoding") node_.content_encoding = string(value);
    if (name == "contentMediaType") node_.content_media_type = string(value);
  }

  /// Null if the member does not count as a rule.
  const KeywordRow* rule_named(const Member& member, bool is_beside_reference) {
    const KeywordRow* const own = row_for(member);
    const bool is_own = own != nullptr && own->keyword;
    if (is_own && !dialect_.has(own->vocabulary)) return nullptr;
    if (is_own && !is_beside_reference) return own;
    const KeywordRow* const ignored = is_own ? own : find_rule_in_any_draft(member.name, {&document_, member.value});
    return ignored != nullptr && links_.reads_ignored_rule() ? ignored : nullptr;
  }

  void read_rule(Keyword keyword, json::TokenId value) {
    if (const auto what = expected_instead(row_->takes, {&document_, value}))
      expected(*what, value, draft_advice(value));
    if (keyword == Keyword::minimum) return read_bound(node_.minimum, keyword, value);
    if (keyword == Keyword::maximum) return read_bound(node_.maximum, keyword, value);
    if (keyword == Keyword::items) return read_items(value);
    if ((keyword == Keyword::then || keyword == Keyword::otherwise) && !sibling("if")) return;
    node_.keywords.emplace_back(keyword, value);
    read_plain_rule(keyword, value);
  }

  void read_plain_rule(Keyword keyword, json::TokenId value) {
    switch (keyword) {
      case Keyword::type: node_.types = types(value); break;
      case Keyword::constant: node_.constant = json::Value{&document_, value}; break;
      case Keyword::enumeration: read_enumeration(values(value)); break;
      case Keyword::multiple_of: node_.multiple_of = number(value); break;
      case Keyword::min_length: node_.min_length = count(value); break;
      case Keyword::max_length: node_.max_length = count(value); break;
      case Keyword::pattern: node_.pattern = links_.pattern(string(value), schema_.at(value)); break;
      case Keyword::format: node_.format = string(value); break;
      case Keyword::prefix_items: node_.prefix_items = subschemas(value); break;
      case Keyword::min_items: node_.min_items = count(value); break;
      case Keyword::max_items: node_.max_items = count(value); break;
      case Keyword::unique_items: node_.unique_items = document_.text(value) == "true"; break;
      case Keyword::contains: node_.contains = subschema(value); break;
      case Keyword::min_contains: node_.min_contains = count(value); break;
      case Keyword::max_contains: node_.max_contains = count(value); break;
      case Keyword::unevaluated_items: node_.unevaluated_items = subschema(value); break;
      case Keyword::properties: read_properties(value); break;
      case Keyword::pattern_properties: read_pattern_properties(value); break;
      case Keyword::additional_properties: node_.additional_properties = subschema(value); break;
      case Keyword::property_names: node_.property_names = subschema(value); break;
      case Keyword::required: node_.required = names(value); break;
      case Keyword::dependent_required:
      case Keyword::dependent_schemas: read_dependencies(value); break;
      case Keyword::min_properties: node_.min_properties = count(value); break;
      case Keyword::max_properties: node_.max_properties = count(value); break;
      case Keyword::unevaluated_properties: node_.unevaluated_properties = subschema(value); break;
      case Keyword::ref: node_.refs.push_back(links_.referred(schema_.at(value), row_->name)); break;
      case Keyword::all_of: node_.all_of = subschemas(value); break;
      case Keyword::any_of: node_.any_of = subschemas(value); break;
      case Keyword::one_of: node_.one_of = subschemas(value); break;
      case Keyword::negation: node_.negation = subschema(value); break;
      case Keyword::condition: node_.condition = subschema(value); break;
      case Keyword::then: node_.then = subschema(value); break;
      case Keyword::otherwise: node_.otherwise = subschema(value); break;
      default: break;
    }
  }

  void read_enumeration(std::vector<json::Value> list) {
    if (list.size() > max_searched_values) {
      for (const json::Value value : list) node_.enumeration_by_hash.push_back({rounded_hash(value), value});
      std::ranges::stable_sort(node_.enumeration_by_hash, {}, &HashedValue::hash);
    }
    node_.enumeration = std::move(list);
  }

  void read_bound(std::optional<Bound>& bound, Keyword keyword, json::TokenId value) {
    if (row_->takes == Takes::boolean) return;  // Draft 4's flag is read with its number.
    const bool is_lower = keyword == Keyword::minimum;
    const std::string_view exclusive = is_lower ? "exclusiveMinimum" : "exclusiveMaximum";
    Bound read{number(value), row_->name == exclusive || is_set(exclusive)};
    const int gain = bound ? (is_lower ? 1 : -1) * compare_numbers(read.value.text, bound->value.text) : 1;
    if (gain < 0 || (gain == 0 && !read.is_exclusive)) return;
    bound = std::move(read);
    std::erase_if(node_.keywords, [&](const auto& each) { return each.first == keyword; });
    node_.keywords.emplace_back(keyword, value);
  }

  /// Before 2020-12, an array in `items` is the prefix, and only then does `additionalItems` count.
  void read_items(json::TokenId value) {
    const auto items = sibling("items");
    if (row_->name == "additionalItems" && (!items || !is_array(*items))) return;
    const bool is_prefix = row_->takes == Takes::schema_or_schemas && is_array(value);
    if (is_prefix) {
      node_.prefix_items = subschemas(value);
    } else {
      node_.items = subschema(value);
    }
    node_.keywords.emplace_back(is_prefix ? Keyword::prefix_items : Keyword::items, value);
  }

  void read_properties(json::TokenId object) {
    for (const Member& each : members_of({&document_, object})) {
      node_.properties.push_back(Property{each.name, subschema(each.value)});
    }
    std::vector<std::uint32_t>& order = node_.properties_by_name;
    order.resize(node_.properties.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](std::uint32_t index) { return std::string_view(node_.properties[index].name); });
  }

  void read_pattern_properties(json::TokenId object) {
    for (const Member& each : members_of({&document_, object})) {
      node_.pattern_properties.push_back({links_.pattern(each.name, schema_.at(each.value)), subschema(each.value)});
    }
  }

  void read_dependencies(json::TokenId object) {
    if (row_->takes == Takes::dependencies) node_.keywords.emplace_back(Keyword::dependent_schemas, object);
    for (const Member& each : members_of({&document_, object})) {
      if (is_array(each.value) && row_->takes != Takes::schemas_by_name) {
        node_.dependent_required.push_back(Dependency{each.name, names(each.value)});
      } else {
        node_.dependent_schemas.push_back(Property{each.name, subschema(each.value)});
      }
    }
  }

  Location schema_;
  const json::Document& document_;
  Dialect dialect_;
  Links& links_;
  std::vector<Member> members_;
  const KeywordRow* row_ = nullptr;  ///< Of the keyword that is being read.
  Node node_;
};

}  // namespace

Node read_node(Location schema, Links& links) { return NodeReader(schema, links).read(); }

}  // namespace jostle::schema
