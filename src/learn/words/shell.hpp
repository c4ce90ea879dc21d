#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "learn/words/environment.hpp"

namespace jostle::learn::lexicon {

/// The simple commands of a shell script, whichever branch they are in, with their variables replaced as far as can be
/// told without running anything. Assignments go into the environment; the first to a variable counts.
std::vector<std::vector<std::string>> shell_commands(std::string_view text, const Path& script,
                                                     Environment& environment);

}  // namespace jostle::learn::lexicon
