#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jostle::target {

/// What machine code compares its input with, as JSON texts: the string that these bytes spell, and the whole number
/// that they hold. A compiler turns a short string into a number, so they may be both.
std::vector<std::string> constants_in(std::string_view operand);

}  // namespace jostle::target
