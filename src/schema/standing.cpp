#include "schema/standing.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/format.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "schema/make/formats.hpp"
#include "schema/validate.hpp"

namespace jostle::schema {
namespace {

constexpr auto standing_names = std::to_array<std::string_view>({"valid", "invalid", "wrong-format", "unclear"});

Validity check_known_format(std::string_view format, std::string_view text) {
  return make::check_format(format, text) == Validity::invalid ? Validity::invalid : Validity::valid;
}

Standing standing_by(Standing::Kind kind, const Schema& schema, json::Value top, const Violation& violation) {
  const Place place = schema.place(violation.node, violation.keyword);
  const std::size_t prefix = json::pointer_to(*top.document, top.id).size();
  return {kind, place.keyword, place.reference(), json::pointer_to(*top.document, violation.value).substr(prefix),
          violation.missing};
}

/// OpenAPI's formats for numbers, such as `int32`, name a machine type. Each holds what the smallest does.
bool fits_any_number_format(std::string_view number) {
  return number.size() <= 7 && number.find_first_of("eE") == std::string_view::npos;
}

bool casts_doubt(const Node& node, json::Value value) {
  const json::Document& document = *value.document;
  if (node.read_only) return true;
  if (document.kind(value.id) == json::Kind::number)
    return !node.format.empty() && !fits_any_number_format(document.text(value.id));
  if (!document[value.id].is_text()) return false;
  if (!node.content_encoding.empty() || !node.content_media_type.empty()) return true;
  if (node.format.empty()) return false;
  const make::StringFormat* const format = make::string_format(node.format);
  return format == nullptr || format->grammar.empty() ||
         make::check_format(node.format, json::unescape(document.content(value.id))) != Validity::valid;
}

}  // namespace

std::string without_folders(std::string_view rule) {
  return std::string(rule.substr(rule.find_last_of("/\\", rule.find('#')) + 1));
}

std::string Standing::rule_key() const {
  return missing.empty() ? without_folders(rule) : formatted("{} {}", without_folders(rule), missing);
}

std::string Standing::describe() const {
  const std::string where = pointer.empty() ? "" : formatted(" at {}", pointer);
  if (kind == Kind::valid) return "is valid";
  if (rule.empty()) return "is not plain JSON, so it is neither valid nor invalid";
  if (kind == Kind::unclear) return formatted("is valid to some validators only, by {}{}", rule, where);
  if (kind == Kind::wrong_format) return formatted("has the wrong format for {}{}", rule, where);
  return formatted("breaks {}{}{}", rule, where,
                   missing.empty() ? "" : formatted(": it lacks {}", json::quote(missing)));
}

std::string_view name_of(Standing::Kind kind) { return standing_names.at(static_cast<std::size_t>(kind)); }

std::optional<Standing::Kind> standing_named(std::string_view name) {
  const auto* const found = std::ranges::find(standing_names, name);
  if (found == standing_names.end()) return std::nullopt;
  return static_cast<Standing::Kind>(found - standing_names.begin());
}

Standing standing_of(const Schema& schema, json::Value value, std::string_view trusted) {
  using enum Standing::Kind;
  const Validation plain = validate(schema, schema.root, value, {.also_as_doubles = true});
  if (plain.validity == Validity::unclear) return standing_by(unclear, schema, value, plain.doubt);
  const Validation strict =
      validate(schema, schema.root, value, {.also_as_doubles = true, .check_format = check_known_format});
  // Formats may be all that tells the branches of a `oneOf` apart.
  if (plain.validity == Validity::invalid)
    return standing_by(strict.validity == Validity::invalid ? invalid : unclear, schema, value,
                       plain.violations.front());
  const auto is_new = [&](const Violation& violation) {
    return trusted.find(value.document->text(violation.value)) == std::string_view::npos;
  };
  const auto wrong = std::ranges::find_if(strict.violations, is_new);
  return wrong == strict.violations.end() ? Standing() : standing_by(wrong_format, schema, value, *wrong);
}

Standing standing_of(const Schema& schema, std::string_view text, std::string_view trusted) {
  const std::optional<json::Document> document = json::try_parse(std::string(text)).document;
  return document ? standing_of(schema, json::Value{&*document}, trusted) : Standing{Standing::Kind::unclear};
}

std::optional<Standing> newly_broken_rule(const Schema& schema, const json::Document& document,
                                          const json::Document* usual) {
  if (standing_of(schema, json::Value{&document}).kind != Standing::Kind::invalid) return std::nullopt;
  const std::vector<Violation> known =
      usual != nullptr ? validate(schema, schema.root, {usual}).violations : std::vector<Violation>();
  for (const Violation& violation : validate(schema, schema.root, {&document}, {.also_as_doubles = true}).violations) {
    const auto is_same = [&](const Violation& other) {
      return other.node == violation.node && other.keyword == violation.keyword && other.missing == violation.missing;
    };
    if (std::ranges::none_of(known, is_same))
      return standing_by(Standing::Kind::invalid, schema, {&document}, violation);
  }
  return std::nullopt;
}

bool is_beyond_doubt(const Schema& schema, const json::Document& document, std::string_view trusted) {
  if (standing_of(schema, json::Value{&document}, trusted).kind != Standing::Kind::valid) return false;
  return std::ranges::none_of(applications(schema, {&document}), [&](const Application& applied) {
    const json::TokenId id = applied.value;
    // The same text under another name may have another meaning.
    const std::string_view written = document.text(document.is_member(id) ? document.entry(id) : document.span(id));
    return casts_doubt(schema[applied.node], {&document, id}) && trusted.find(written) == std::string_view::npos;
  });
}

std::string rule_for(const Schema& schema, json::Value value) {
  const json::Document& document = *value.document;
  Application nearest{schema.root, json::root};
  for (const Application& applied : applications(schema, {&document})) {
    const bool is_around = applied.value <= value.id && value.id < document[applied.value].next;
    if (is_around && applied.value > nearest.value) nearest = applied;
  }
  return schema.place(nearest.node).reference();
}

}  // namespace jostle::schema
