#pragma once

#include <memory>

#include "engine/source.hpp"
#include "fuzz/source_input.hpp"

namespace jostle::fuzzing {

/// Random documents of the size of `--generate`, and after each three copies with some bytes changed. It never ends.
std::unique_ptr<engine::Source> generated_source(const SourceInput& input);

}  // namespace jostle::fuzzing
