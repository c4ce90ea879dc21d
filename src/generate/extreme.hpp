#pragma once

#include <cstdint>

#include "generate/open_containers.hpp"
#include "generate/output.hpp"

namespace jostle::generation {

/// Adds a member that goes towards the limits: long whitespace, a long name or scalar, a wide or a deep container.
/// It takes only a part of the bytes before `end`, and writes nothing if they are few.
void put_extreme(const GenerateOptions& options, Output& output, OpenContainers& containers, std::uint64_t end);

}  // namespace jostle::generation
