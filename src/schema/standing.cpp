#include "schema/standing.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <utility>
#include <vector>

#include "base/format.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "schema/formats.hpp"
#include "schema/validate.hpp"

namespace jostle::schema {
namespace {

constexpr auto standing_names = std::to_array<std::string_view>({"valid", "invalid", "wrong-format", "unclear"});

Validity check_known_format(std::string_view format, std::string_view text) {
  return check_format(format, text) == Validity::invalid ? Validity::invalid : Validity::valid;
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
  const StringFormat* const format = string_format(node.format);
  return format == nullptr || format->grammar.empty() ||
         check_format(node.format, json::unescape(document.content(value.id))) != Validity::valid;
}

/// What a document that the program takes has for each part of the schema. It is read on the first question.
class TrustedValues {
 public:
  TrustedValues(const Schema& schema, std::string_view text) : schema_(schema), text_(text) {}

  bool has(NodeId node, std::string_view text) {
    read();
    return values_.contains({node, text});
  }

  /// Whether it breaks a rule that its draft passes over, which shows that the program does so too.
  bool breaks_ignored_rule() {
    read();
    const Schema& other = *schema_.with_ignored_rules;
    return document_ && validity(other, other.root, {&*document_}) != Validity::valid;
  }

 private:
  void read() {
    if (text_.empty()) return;
    document_ = json::try_parse(std::string(std::exchange(text_, {}))).document;
    if (!document_) return;
    const json::Document& document = *document_;
    for (const Application& applied : applications(schema_, {&document})) {
      if (casts_doubt(schema_[applied.node], {&document, applied.value}))
        values_.emplace(applied.node, document.text(applied.value));
    }
  }

  const Schema& schema_;
  std::string_view text_;
  std::optional<json::Document> document_;
  std::set<std::pair<NodeId, std::string_view>> values_;
};

bool has_doubted_value(const Schema& schema, const json::Document& document, std::string_view trusted) {
  TrustedValues values(schema, trusted);
  return std::ranges::any_of(applications(schema, {&document}), [&](const Application& applied) {
    return casts_doubt(schema[applied.node], {&document, applied.value}) &&
           !values.has(applied.node, document.text(applied.value));
  });
}

/// Leaves the violations that another reading of the same document has too.
void keep_shared_violations(Validation& ours, const Validation& theirs) {
  std::erase_if(ours.violations, [&](const Violation& one) {
    return std::ranges::none_of(theirs.violations, [&](const Violation& other) {
      return one.value == other.value && one.keyword == other.keyword && one.missing == other.missing;
    });
  });
}

/// A number on which validators differ does not hide a rule that is broken to all of them.
Validation agreed_validation(const Schema& schema, json::Value value) {
  Validation agreed = validate(schema, schema.root, value, {.also_as_doubles = true});
  if (agreed.validity != Validity::unclear) return agreed;
  Validation exact = validate(schema, schema.root, value);
  if (exact.validity != Validity::invalid) return agreed;
  keep_shared_violations(exact, validate(schema, schema.root, value, {.prefers_doubles = true}));
  if (exact.violations.empty()) return agreed;
  return exact;
}

Standing standing_of_invalid(const Schema& schema, json::Value value, Validation plain) {
  const Violation first = plain.violations.front();
  // Formats may be all that tells the branches of a `oneOf` apart.
  bool is_agreed = validity(schema, schema.root, value, {.check_format = check_known_format}) == Validity::invalid;
  if (const Schema* const other = schema.with_ignored_rules.get()) {
    const Validation theirs = agreed_validation(*other, value);
    is_agreed = is_agreed && theirs.validity == Validity::invalid;
    keep_shared_violations(plain, theirs);
  }
  return standing_by(is_agreed ? Standing::Kind::invalid : Standing::Kind::unclear, schema, value,
                     plain.violations.empty() ? first : plain.violations.front());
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
  Validation plain = agreed_validation(schema, value);
  if (plain.validity == Validity::unclear) return standing_by(unclear, schema, value, plain.doubt);
  if (plain.validity == Validity::invalid) return standing_of_invalid(schema, value, std::move(plain));
  TrustedValues values(schema, trusted);
  if (const Schema* const other = schema.with_ignored_rules.get()) {
    const Validation theirs = agreed_validation(*other, value);
    if (theirs.validity != Validity::valid && !values.breaks_ignored_rule())
      return standing_by(unclear, *other, value, theirs.violations.empty() ? theirs.doubt : theirs.violations.front());
  }
  const auto is_trusted = [&](NodeId node, json::TokenId id) { return values.has(node, value.document->text(id)); };
  const Validation strict =
      validate(schema, schema.root, value, {.check_format = check_known_format, .excuses_format = is_trusted});
  return strict.violations.empty() ? Standing() : standing_by(wrong_format, schema, value, strict.violations.front());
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
  return !has_doubted_value(schema, document, trusted) &&
         !(schema.with_ignored_rules && has_doubted_value(*schema.with_ignored_rules, document, trusted));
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
