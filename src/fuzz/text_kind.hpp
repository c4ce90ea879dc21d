#pragma once

#include <string>
#include <string_view>

namespace jostle::fuzzing {

/// What tells one shrunk text from another in a finding's id: the type of its innermost value, or its mistake.
std::string_view kind_of_text(std::string text);

}  // namespace jostle::fuzzing
