#pragma once

#include <vector>

#include "cli/command.hpp"
#include "fuzz/fuzz.hpp"

namespace jostle::cli {

/// Those that `probe` lacks. They write to the arguments, which must outlive them.
std::vector<Option> fuzz_options(fuzzing::FuzzSettings& fuzzing, engine::Settings& settings);

}  // namespace jostle::cli
