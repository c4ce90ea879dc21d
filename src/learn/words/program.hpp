#pragma once

#include <span>
#include <string>
#include <vector>

#include "learn/words/environment.hpp"

namespace jostle::learn::lexicon {

/// The scripts or executables that the command starts, behind any launchers, shell wrappers and interpreters. What is
/// learned on the way about where their modules lie goes into the environment.
std::vector<Source> program_sources(std::span<const std::string> command, Environment& environment);

}  // namespace jostle::learn::lexicon
