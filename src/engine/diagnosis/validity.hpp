#pragma once

#include <optional>

#include "engine/case.hpp"
#include "oracle/reader.hpp"
#include "schema/standing.hpp"

namespace jostle::engine {

/// What the schema says of a case's own input. Nothing if there is no schema.
inline std::optional<schema::Standing> standing_of(const oracle::Reader& reader, const Case& some) {
  if (!reader.schemas().input) return std::nullopt;
  const json::Document& origin = *some.origin->document;
  return schema::standing_of(*reader.schemas().input, json::render(origin, some.edits).bytes, origin.source());
}

/// Whether the case has another value than its origin, and the schema allows that. Such a failure is the best evidence.
inline bool is_valid_variation(const oracle::Reader& reader, const Case& some) {
  const auto standing = some.expectation.same_result ? std::nullopt : standing_of(reader, some);
  return standing && standing->kind == schema::Standing::Kind::valid;
}

}  // namespace jostle::engine
