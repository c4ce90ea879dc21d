#pragma once

#include <memory>

#include "engine/source.hpp"
#include "fuzz/source_input.hpp"

namespace jostle::fuzzing {

/// The fixture with one mutation or a few, which are a case's parts.
std::unique_ptr<engine::Source> mutation_source(const SourceInput& input);

}  // namespace jostle::fuzzing
