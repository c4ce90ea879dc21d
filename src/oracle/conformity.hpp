#pragma once

#include <optional>

#include "oracle/oracle.hpp"
#include "schema/standing.hpp"

// What the user's schemas ask of a program. Each function is a part of the oracle for one outcome. They validate the
// bytes that were sent, so they hold for the cases of any source, and after any step of shrinking.
namespace jostle::oracle {

Oracle refused_though_valid, accepted_though_invalid, accepted_wrong_format, output_against_schema;

/// Nothing unless there is an output schema, and the output or one of its lines breaks it.
std::optional<schema::Standing> broken_output_rule(const Reader& reader, const compare::Result& result);

}  // namespace jostle::oracle
