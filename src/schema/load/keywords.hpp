#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "schema/schema.hpp"

// The keywords of every draft. Finding identifiers, compiling and the meta-schemas all read this one table.
namespace jostle::schema {

enum class Vocabulary : std::uint8_t { core, applicator, unevaluated, validation, meta_data, format, content, former };

/// What a keyword takes. Those from `schema` on hold schemas, and those from `schemas_by_name` on in an object.
enum class Takes : std::uint8_t {
  anything,
  boolean,
  number,
  positive,
  count,
  string,
  regex,
  uri,
  reference,
  identifier,
  anchor,
  array,
  values,
  types,
  names,
  names_by_name,
  vocabularies,
  schema,
  schema_or_boolean,
  schemas,
  schema_or_schemas,
  schemas_by_name,
  schemas_by_pattern,
  dependencies,
};

struct KeywordRow {
  std::string_view name;
  Takes takes;
  Vocabulary vocabulary;
  std::optional<Keyword> keyword;  ///< None if it has no rule of its own.
  Draft first = Draft::v4;
  Draft last = Draft::v2020;

  bool is_in(Draft draft) const { return first <= draft && draft <= last; }
};

std::span<const KeywordRow> keyword_rows();

/// Null if the draft has no such keyword.
const KeywordRow* find_keyword(std::string_view name, Draft draft);

/// The rule of this name in the latest draft that has one and allows the value. Null if there is none.
const KeywordRow* find_rule_in_any_draft(std::string_view name, json::Value value);

/// What the value should be, such as "a number", if it is not that. Schemas inside it are not looked at.
std::optional<std::string_view> expected_instead(Takes takes, json::Value value);

/// The types that a name such as "integer" stands for. None for any other text.
Types types_named(std::string_view name);

struct Member {
  std::string name;
  json::TokenId value;
};

/// The members of an object, or none for any other value. Of two with one name the last counts, as for most readers.
std::vector<Member> members_of(json::Value object);

}  // namespace jostle::schema
