#pragma once

#include <cstdint>
#include <string_view>

#include "jostle/generate.hpp"

// Values at which programs tend to go wrong, and which chance would never spell. Each function takes a random byte,
// and gives the shortest token of its kind where the drawn one would break a limit.
namespace jostle::generation {

std::string_view edge_number(std::uint32_t random, const GenerateOptions& options);
std::string_view edge_string(std::uint32_t random, const GenerateOptions& options);

/// Never equal to a name that ends in a tag, so an object may have one.
std::string_view edge_name(std::uint32_t random, const GenerateOptions& options);

}  // namespace jostle::generation
