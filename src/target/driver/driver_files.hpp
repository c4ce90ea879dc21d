#pragma once

#include <string>

#include "target/process/run_folder.hpp"
#include "target/spec.hpp"

namespace jostle::target {

/// Writes the files of drivers/ for a language into the folder, and returns the path of the one to start.
std::string write_driver(Language language, const RunFolder& folder);

}  // namespace jostle::target
