#pragma once

#include <memory>

#include "engine/source.hpp"
#include "fuzz/source_input.hpp"

namespace jostle::fuzzing {

/// The fixture with one edit that the schema suggests: a missing member, another branch, a boundary, a broken rule.
std::unique_ptr<engine::Source> schema_edit_source(const SourceInput& input);

/// Whole documents of the schema: those that failed as the fixture, the systematic ones, valid and invalid, and then
/// random ones without end.
std::unique_ptr<engine::Source> schema_document_source(const SourceInput& input);

}  // namespace jostle::fuzzing
