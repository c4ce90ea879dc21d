#include "schema/load/keywords.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/hash.hpp"
#include "json/string.hpp"

namespace jostle::schema {
namespace {

constexpr auto make_keyword_table() {
  using enum Draft;
  using enum Vocabulary;
  constexpr std::nullopt_t none = std::nullopt;
  return std::to_array<KeywordRow>({
      {"id", Takes::string, core, none, v4, v4},
      {"$id", Takes::reference, core, none, v6, v7},
      {"$id", Takes::identifier, core, none, v2019},
      {"$schema", Takes::uri, core},
      {"$ref", Takes::reference, core, Keyword::ref},
      {"$anchor", Takes::anchor, core, none, v2019},
      {"$recursiveRef", Takes::reference, core, Keyword::ref, v2019, v2019},
      {"$recursiveAnchor", Takes::boolean, core, none, v2019, v2019},
      {"$dynamicRef", Takes::reference, core, Keyword::ref, v2020},
      {"$dynamicAnchor", Takes::anchor, core, none, v2020},
      {"$vocabulary", Takes::vocabularies, core, none, v2019},
      {"$comment", Takes::string, core, none, v7},
      {"$defs", Takes::schemas_by_name, core, none, v2019},
      {"definitions", Takes::schemas_by_name, former},
      {"dependencies", Takes::dependencies, former, none, v2019},

      {"prefixItems", Takes::schemas, applicator, Keyword::prefix_items, v2020},
      {"items", Takes::schema_or_schemas, applicator, Keyword::items, v4, v2019},
      {"items", Takes::schema, applicator, Keyword::items, v2020},
      {"additionalItems", Takes::schema_or_boolean, applicator, Keyword::items, v4, v2019},
      {"contains", Takes::schema, applicator, Keyword::contains, v6},
      {"properties", Takes::schemas_by_name, applicator, Keyword::properties},
      {"patternProperties", Takes::schemas_by_pattern, applicator, Keyword::pattern_properties},
      {"additionalProperties", Takes::schema_or_boolean, applicator, Keyword::additional_properties},
      {"propertyNames", Takes::schema, applicator, Keyword::property_names, v6},
      {"dependencies", Takes::dependencies, applicator, Keyword::dependent_required, v4, v7},
      {"dependentSchemas", Takes::schemas_by_name, applicator, Keyword::dependent_schemas, v2019},
      {"allOf", Takes::schemas, applicator, Keyword::all_of},
      {"anyOf", Takes::schemas, applicator, Keyword::any_of},
      {"oneOf", Takes::schemas, applicator, Keyword::one_of},
      {"not", Takes::schema, applicator, Keyword::negation},
      {"if", Takes::schema, applicator, Keyword::condition, v7},
      {"then", Takes::schema, applicator, Keyword::then, v7},
      {"else", Takes::schema, applicator, Keyword::otherwise, v7},
      {"unevaluatedItems", Takes::schema, applicator, Keyword::unevaluated_items, v2019, v2019},
      {"unevaluatedProperties", Takes::schema, applicator, Keyword::unevaluated_properties, v2019, v2019},
      {"unevaluatedItems", Takes::schema, unevaluated, Keyword::unevaluated_items, v2020},
      {"unevaluatedProperties", Takes::schema, unevaluated, Keyword::unevaluated_properties, v2020},

      {"type", Takes::types, validation, Keyword::type},
      {"const", Takes::anything, validation, Keyword::constant, v6},
      {"enum", Takes::values, validation, Keyword::enumeration, v4, v7},
      {"enum", Takes::array, validation, Keyword::enumeration, v2019},
      {"minimum", Takes::number, validation, Keyword::minimum},
      {"maximum", Takes::number, validation, Keyword::maximum},
      {"exclusiveMinimum", Takes::boolean, validation, Keyword::minimum, v4, v4},
      {"exclusiveMaximum", Takes::boolean, validation, Keyword::maximum, v4, v4},
      {"exclusiveMinimum", Takes::number, validation, Keyword::minimum, v6},
      {"exclusiveMaximum", Takes::number, validation, Keyword::maximum, v6},
      {"multipleOf", Takes::positive, validation, Keyword::multiple_of},
      {"minLength", Takes::count, validation, Keyword::min_length},
      {"maxLength", Takes::count, validation, Keyword::max_length},
      {"pattern", Takes::regex, validation, Keyword::pattern},
      {"minItems", Takes::count, validation, Keyword::min_items},
      {"maxItems", Takes::count, validation, Keyword::max_items},
      {"uniqueItems", Takes::boolean, validation, Keyword::unique_items},
      {"minContains", Takes::count, validation, Keyword::min_contains, v2019},
      {"maxContains", Takes::count, validation, Keyword::max_contains, v2019},
      {"required", Takes::names, validation, Keyword::required},
      {"dependentRequired", Takes::names_by_name, validation, Keyword::dependent_required, v2019},
      {"minProperties", Takes::count, validation, Keyword::min_properties},
      {"maxProperties", Takes::count, validation, Keyword::max_properties},

      {"format", Takes::string, format, Keyword::format},
      {"title", Takes::string, meta_data},
      {"description", Takes::string, meta_data},
      {"default", Takes::anything, meta_data},
      {"examples", Takes::array, meta_data, none, v6},
      {"readOnly", Takes::boolean, meta_data, none, v7},
      {"writeOnly", Takes::boolean, meta_data, none, v7},
      {"deprecated", Takes::boolean, meta_data, none, v2019},
      {"contentEncoding", Takes::string, content, none, v7},
      {"contentMediaType", Takes::string, content, none, v7},
      {"contentSchema", Takes::schema, content, none, v2019},
  });
}

constexpr auto keyword_table = make_keyword_table();

bool has_kind(json::Value value, json::Kind kind) { return value.document->kind(value.id) == kind; }

bool holds_only(json::Value container, json::Kind kind, bool (*fits)(json::Value)) {
  if (!has_kind(container, kind)) return false;
  return std::ranges::all_of(container.document->children(container.id).to_vector(),
                             [&](json::TokenId child) { return fits({container.document, child}); });
}

bool is_name_list(json::Value value) {
  return holds_only(value, json::Kind::array, [](json::Value name) { return has_kind(name, json::Kind::string); });
}

bool is_type_name(json::Value value) {
  return has_kind(value, json::Kind::string) && types_named(json::unescape(value.document->content(value.id))) != 0;
}

bool is_dependency(json::Value value) { return !has_kind(value, json::Kind::array) || is_name_list(value); }

/// Names hardly ever repeat, and sorting their hashes costs far less than a map of them.
bool may_repeat_a_name(const std::vector<Member>& members) {
  if (members.size() < 2) return false;
  std::vector<std::uint64_t> hashes(members.size());
  std::ranges::transform(members, hashes.begin(), [](const Member& member) { return hash(member.name); });
  std::ranges::sort(hashes);
  return std::ranges::adjacent_find(hashes) != hashes.end();
}

}  // namespace

std::span<const KeywordRow> keyword_rows() { return keyword_table; }

const KeywordRow* find_keyword(std::string_view name, Draft draft) {
  const auto* const row = std::ranges::find_if(
      keyword_table, [&](const KeywordRow& each) { return each.name == name && each.is_in(draft); });
  return row == keyword_table.end() ? nullptr : row;
}

const KeywordRow* find_rule_in_any_draft(std::string_view name, json::Value value) {
  const KeywordRow* latest = nullptr;
  for (const KeywordRow& row : keyword_table) {
    if (row.name != name || !row.keyword || expected_instead(row.takes, value)) continue;
    if (latest == nullptr || row.last > latest->last) latest = &row;
  }
  return latest;
}

std::optional<std::string_view> expected_instead(Takes takes, json::Value value) {
  using json::Kind;
  const auto unless = [](bool fits, std::string_view expected) {
    return fits ? std::nullopt : std::optional(expected);
  };
  const std::string_view text = value.document->text(value.id);
  const bool is_number = has_kind(value, Kind::number);
  switch (takes) {
    case Takes::boolean: return unless(has_kind(value, Kind::boolean), "true or false");
    case Takes::number: return unless(is_number, "a number");
    case Takes::positive:
      return unless(is_number && text.size() <= 400 && compare_numbers(text, "0") > 0,
                    "a number above 0, of at most 400 characters");
    case Takes::count:
      return unless(is_number && is_integer(text) && compare_numbers(text, "0") >= 0, "an integer of 0 or more");
    case Takes::string:
    case Takes::regex:
    case Takes::reference: return unless(has_kind(value, Kind::string), "a string");
    case Takes::array:
    case Takes::values: return unless(has_kind(value, Kind::array), "an array");
    case Takes::types:
      return unless(is_type_name(value) || holds_only(value, Kind::array, is_type_name),
                    "null, boolean, integer, number, string, array or object as a string, or an array of those");
    case Takes::names: return unless(is_name_list(value), "an array of names");
    case Takes::names_by_name:
      return unless(holds_only(value, Kind::object, is_name_list), "an object of arrays of names");
    case Takes::schema: return unless(!has_kind(value, Kind::array), "a schema");
    case Takes::schemas:
      return unless(has_kind(value, Kind::array) && !value.document->children(value.id).empty(),
                    "an array of one schema or more");
    case Takes::schemas_by_name:
    case Takes::schemas_by_pattern: return unless(has_kind(value, Kind::object), "an object of schemas");
    case Takes::dependencies:
      return unless(holds_only(value, Kind::object, is_dependency), "an object of schemas or arrays of names");
    default: return std::nullopt;
  }
}

Types types_named(std::string_view name) {
  using Row = std::pair<std::string_view, Types>;
  static constexpr auto rows = std::to_array<Row>({{"null", type::null},
                                                   {"boolean", type::boolean},
                                                   {"integer", type::integer},
                                                   {"number", type::number},
                                                   {"string", type::string},
                                                   {"array", type::array},
                                                   {"object", type::object}});
  const auto* const row = std::ranges::find(rows, name, &Row::first);
  return row == rows.end() ? 0 : row->second;
}

std::vector<Member> members_of(json::Value object) {
  std::vector<Member> members;
  if (!has_kind(object, json::Kind::object)) return members;
  for (const json::TokenId value : object.document->children(object.id))
    members.push_back({json::unescape(object.document->content(value - 1)), value});
  if (!may_repeat_a_name(members)) return members;
  std::map<std::string, std::size_t> positions;
  for (const Member& member : std::exchange(members, {})) {
    const auto [position, is_new] = positions.emplace(member.name, members.size());
    if (is_new) members.push_back(member);
    members[position->second].value = member.value;
  }
  return members;
}

}  // namespace jostle::schema
