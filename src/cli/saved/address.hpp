#pragma once

#include <string>

#include "target/spec.hpp"

namespace jostle::cli {

/// Points a saved HTTP target at a server that is already running. A URL without a path keeps the saved path, and
/// the saved query unless it has one.
void replace_address(target::Spec& spec, const std::string& url);

}  // namespace jostle::cli
