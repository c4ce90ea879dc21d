#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "json/compare.hpp"

// What a schema says of a document that may have come from anywhere, in the terms of a report.
namespace jostle::schema {

struct Schema;

struct Standing {
  enum class Kind : std::uint8_t {
    valid,
    invalid,
    wrong_format,  ///< Valid unless `format` is taken for a rule.
    unclear,       ///< Validators may disagree on it, or it is not JSON.
  };

  Kind kind = Kind::valid;

  // The first rule that it breaks, or that is in doubt.
  std::string keyword;
  std::string rule;     ///< Its place in the schema, such as `#/properties/id/minimum`.
  std::string pointer;  ///< To the value in the document.
  std::string missing;  ///< The member that the rule asks for, if it is about one.

  /// Tells rules apart wherever their files lie. Ids hash it, so it never changes.
  std::string rule_key() const;

  /// The end of a sentence about the document: "is valid". It has no value of the document, and is not safe to print.
  std::string describe() const;
};

/// As reports spell it.
std::string_view name_of(Standing::Kind kind);
std::optional<Standing::Kind> standing_named(std::string_view name);

/// `trusted` is a document that the program takes. What it has for a part of the schema is never of a wrong format
/// there.
Standing standing_of(const Schema& schema, json::Value value, std::string_view trusted = {});
Standing standing_of(const Schema& schema, std::string_view text, std::string_view trusted = {});

/// The first rule that the document surely breaks, and that `usual` does not, unless that is null.
std::optional<Standing> newly_broken_rule(const Schema& schema, const json::Document& document,
                                          const json::Document* usual);

/// Whether a program that follows the schema has no reason to refuse the document: it is valid, and annotations such as
/// `format` and `readOnly` cast no doubt on any value, apart from what `trusted` has for the same part of the schema.
bool is_beyond_doubt(const Schema& schema, const json::Document& document, std::string_view trusted);

/// The place of the schema that describes a value of a valid document, or else the nearest value around it.
std::string rule_for(const Schema& schema, json::Value value);

/// A place in a schema without the folders of its file.
std::string without_folders(std::string_view rule);

}  // namespace jostle::schema
