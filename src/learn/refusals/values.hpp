#pragma once

#include <optional>
#include <string>
#include <vector>

#include "learn/refusals/demand.hpp"

namespace jostle::learn::refusals {

/// JSON texts that may meet a demand, the likeliest first. None is the `refused` value, or only shares its type.
std::vector<std::string> values_for(const Demand& demand, const json::Document& document,
                                    std::optional<json::TokenId> refused);

}  // namespace jostle::learn::refusals
