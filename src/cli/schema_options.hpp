#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "schema/choice.hpp"
#include "schema/make/broken_rule.hpp"

// What the commands that take a schema share.
namespace jostle::cli {

inline constexpr const char* schema_group = "Schema";

/// An option for `FILE[#POINTER]`. It writes to `location`, which must outlive it.
Option schema_file_option(const char* group, const char* name, const char* help, std::string& location);

/// `--schema` with this help, `--draft` and `--ref`. They write to `choice`, which must outlive them.
void add_schema_options(std::vector<Option>& options, const char* help, schema::Choice& choice);

/// Says on stderr if the chosen schema has no rule.
void note_lack_of_rules(const schema::Choice& choice);

/// The members of a line of `--explain` that say whether a document is valid, and which rule it breaks if not.
std::string validity_members(const schema::Schema& schema, const std::optional<schema::BrokenRule>& broken);

}  // namespace jostle::cli
