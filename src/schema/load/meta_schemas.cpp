#include "schema/load/meta_schemas.hpp"

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "json/writer.hpp"
#include "schema/load/uri.hpp"

namespace jostle::schema {
namespace {

/// In the order of Draft.
constexpr auto draft_folders = std::to_array<std::string_view>({
    "http://json-schema.org/draft-04/",
    "http://json-schema.org/draft-06/",
    "http://json-schema.org/draft-07/",
    "https://json-schema.org/draft/2019-09/",
    "https://json-schema.org/draft/2020-12/",
});

struct VocabularyName {
  std::string_view name;
  Vocabulary vocabulary;
};

constexpr auto vocabulary_names = std::to_array<VocabularyName>({
    {"core", Vocabulary::core},
    {"applicator", Vocabulary::applicator},
    {"unevaluated", Vocabulary::unevaluated},
    {"validation", Vocabulary::validation},
    {"meta-data", Vocabulary::meta_data},
    {"format", Vocabulary::format},
    {"format-annotation", Vocabulary::format},
    {"format-assertion", Vocabulary::format},
    {"content", Vocabulary::content},
});

struct OfficialAddress {
  Draft draft;
  std::string_view rest;
};

/// People write these addresses with either scheme.
std::optional<OfficialAddress> official_address(std::string_view uri) {
  const auto without_scheme = [](std::string_view text) { return text.substr(text.find(':') + 1); };
  uri = without_scheme(without_fragment(uri));
  for (std::size_t index = 0; index < draft_folders.size(); ++index) {
    const std::string_view folder = without_scheme(draft_folders[index]);
    if (uri.starts_with(folder)) return OfficialAddress{static_cast<Draft>(index), uri.substr(folder.size())};
  }
  return std::nullopt;
}

std::optional<Vocabulary> vocabulary_under(std::string_view folder, std::string_view uri) {
  const auto address = official_address(uri);
  if (!address || address->draft < Draft::v2019 || !address->rest.starts_with(folder)) return std::nullopt;
  const auto* const row =
      std::ranges::find(vocabulary_names, address->rest.substr(folder.size()), &VocabularyName::name);
  return row == vocabulary_names.end() ? std::nullopt : std::optional(row->vocabulary);
}

constexpr std::string_view type_names_schema =
    R"({"enum":["null","boolean","integer","number","string","array","object"]})";

std::string_view any_schema(Draft draft) {
  if (draft == Draft::v2020) return R"({"$dynamicRef":"#meta"})";
  return draft == Draft::v2019 ? R"({"$recursiveRef":"#"})" : R"({"$ref":"#"})";
}

std::string schema_for(Takes takes, Draft draft) {
  const auto of = [&](Takes other) { return schema_for(other, draft); };
  const auto either = [](std::string_view one, std::string_view other) {
    return formatted(R"({{"anyOf":[{},{}]}})", one, other);
  };
  const auto object = [](std::string_view values, std::string_view name_format = {}) {
    const std::string names =
        name_format.empty() ? "" : formatted(R"(,"propertyNames":{{"format":"{}"}})", name_format);
    return formatted(R"({{"type":"object","additionalProperties":{}{}}})", values, names);
  };
  const auto set = [](std::string_view items, int least) {
    return formatted(R"({{"type":"array","items":{},"minItems":{},"uniqueItems":true}})", items, least);
  };
  const bool is_4 = draft == Draft::v4;
  switch (takes) {
    case Takes::anything: return "{}";
    case Takes::boolean: return R"({"type":"boolean"})";
    case Takes::number: return R"({"type":"number"})";
    case Takes::positive:
      return formatted(R"({{"type":"number","exclusiveMinimum":{}}})", is_4 ? R"(true,"minimum":0)" : "0");
    case Takes::count: return R"({"type":"integer","minimum":0})";
    case Takes::string: return R"({"type":"string"})";
    case Takes::regex: return R"({"type":"string","format":"regex"})";
    case Takes::uri: return is_4 ? of(Takes::string) : R"({"type":"string","format":"uri"})";
    case Takes::reference: return is_4 ? of(Takes::anything) : R"({"type":"string","format":"uri-reference"})";
    case Takes::identifier: return R"({"type":"string","format":"uri-reference","pattern":"^[^#]*#?$"})";
    case Takes::anchor:
      return formatted(R"({{"type":"string","pattern":"^{}*$"}})",
                       draft == Draft::v2019 ? R"([A-Za-z][\\w.:-])" : R"([A-Za-z_][\\w.-])");
    case Takes::array: return R"({"type":"array"})";
    case Takes::values: return set("{}", 1);
    case Takes::types: return either(type_names_schema, set(type_names_schema, 1));
    case Takes::names: return set(of(Takes::string), is_4 ? 1 : 0);
    case Takes::names_by_name: return object(of(Takes::names));
    case Takes::vocabularies: return object(of(Takes::boolean), "uri");
    case Takes::schema: return std::string(any_schema(draft));
    case Takes::schema_or_boolean: return is_4 ? either(of(Takes::boolean), any_schema(draft)) : of(Takes::schema);
    case Takes::schemas: return formatted(R"({{"type":"array","minItems":1,"items":{}}})", any_schema(draft));
    case Takes::schema_or_schemas: return either(any_schema(draft), of(Takes::schemas));
    case Takes::schemas_by_name: return object(any_schema(draft));
    case Takes::schemas_by_pattern: return object(any_schema(draft), "regex");
    case Takes::dependencies: break;
  }
  return object(either(any_schema(draft), of(Takes::names)));
}

/// Other schemas refer to these by name.
void write_definitions(json::Writer& out, Draft draft) {
  const std::string_view count = draft == Draft::v4 ? "positiveInteger" : "nonNegativeInteger";
  out.key(draft >= Draft::v2019 ? "$defs" : "definitions").begin_object();
  out.key(count).raw(schema_for(Takes::count, draft));
  out.key(formatted("{}Default0", count)).raw(schema_for(Takes::count, draft));
  out.key("schemaArray").raw(schema_for(Takes::schemas, draft));
  out.key("stringArray").raw(schema_for(Takes::names, draft));
  out.key("anchorString").raw(schema_for(Takes::anchor, draft));
  out.key("uriString").raw(schema_for(Takes::uri, draft));
  out.key("uriReferenceString").raw(schema_for(Takes::reference, draft));
  out.key("simpleTypes").raw(type_names_schema).end();
}

}  // namespace

std::optional<Draft> draft_at(std::string_view uri) {
  if (uri.starts_with("https://spec.openapis.org/oas/3.1/dialect/")) return Draft::v2020;
  const auto address = official_address(uri);
  const bool is_whole_draft = address && (address->rest == "schema" || address->rest == "hyper-schema");
  return is_whole_draft ? std::optional(address->draft) : std::nullopt;
}

std::optional<Vocabulary> vocabulary_at(std::string_view uri) { return vocabulary_under("vocab/", uri); }

std::optional<std::string> meta_schema_at(std::string_view uri) {
  const auto address = official_address(uri);
  const std::optional<Vocabulary> only = vocabulary_under("meta/", uri);
  if (!address || (!only && address->rest != "schema")) return std::nullopt;
  const Draft draft = address->draft;
  json::Writer out;
  out.begin_object().member("$schema", formatted("{}schema", draft_folders[static_cast<std::size_t>(draft)]));
  if (draft == Draft::v2019) out.member("$recursiveAnchor", true);
  if (draft == Draft::v2020) out.key("$dynamicAnchor").raw(R"("meta")");
  if (draft == Draft::v4) {
    out.key("dependencies").raw(R"({"exclusiveMinimum":["minimum"],"exclusiveMaximum":["maximum"]})");
  }
  out.key("type").raw(draft == Draft::v4 ? R"("object")" : R"(["object","boolean"])");
  write_definitions(out, draft);
  out.key("properties").begin_object();
  for (const KeywordRow& row : keyword_rows()) {
    if (row.is_in(draft) && (!only || row.vocabulary == only)) out.key(row.name).raw(schema_for(row.takes, draft));
  }
  return out.end().end().finish();
}

}  // namespace jostle::schema
