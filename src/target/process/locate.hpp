#pragma once

#include <string>

#include "target/spec.hpp"

namespace jostle::target {

/// The file that the command's first word starts, as a path from our own working directory. Empty if there is none.
std::string program_file(const Spec& spec);

}  // namespace jostle::target
