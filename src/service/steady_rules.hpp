#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compare/comparison.hpp"

// Which parts of an operation's replies are set aside, so that one input has one result.
namespace jostle::service {

/// The user's rules, and those under which the outputs for this input are one result: what varies among them or is a
/// clock's reading is ignored. Text that varies is not compared at all. There must be an output.
compare::Rules steady_rules(compare::Rules rules, std::string_view input, std::span<const std::string> outputs);

/// The same as patterns to ignore. Nothing if the outputs are not JSON, or that would leave nothing to compare.
std::optional<std::vector<std::string>> unsteady_places(std::string_view input, std::span<const std::string> outputs);

}  // namespace jostle::service
