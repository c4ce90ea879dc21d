#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "schema/load/keywords.hpp"
#include "schema/schema.hpp"

// What json-schema.org's addresses stand for.
namespace jostle::schema {

/// The draft whose meta-schema has this address.
std::optional<Draft> draft_at(std::string_view uri);

std::optional<Vocabulary> vocabulary_at(std::string_view uri);

/// A schema that allows what the official one at this address does, made from the table of keywords.
std::optional<std::string> meta_schema_at(std::string_view uri);

}  // namespace jostle::schema
