#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "schema/validate.hpp"

// The values of `format`, on top of the table in mutate/formats.
namespace jostle::schema {

struct StringFormat {
  std::string_view name;
  std::string_view row;      ///< In that table, if it has one.
  std::string_view outline;  ///< Of random values; see expand_outline().
  std::string_view grammar;  ///< A pattern, for the formats that JSON Schema defines.
  std::string_view unclear;  ///< A pattern for the texts on which validators differ, or the grammar is silent.
};

/// Null for an unknown name.
const StringFormat* string_format(std::string_view name);

/// For ValidateOptions. Any text is valid for a format that JSON Schema does not define.
Validity check_format(std::string_view format, std::string_view text);

/// Whether that is the answer of validators that check formats or read numbers as doubles, and of those that do not.
bool all_find(Validity answer, const Schema& schema, NodeId node, json::Value value);

/// The table's values around `text`, or else around its example, which then comes first. The caller must check them.
std::vector<std::string> values_in_format(const StringFormat& format, std::string_view text = {});
std::vector<std::string> values_near_format(const StringFormat& format, std::string_view text);

}  // namespace jostle::schema
