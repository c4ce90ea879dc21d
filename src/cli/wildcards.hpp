#pragma once

#include <string>
#include <vector>

namespace jostle::cli {

/// The paths that match, sorted, where `*` stands for any part of a name. If none does, the pattern itself.
std::vector<std::string> expand_wildcards(const std::string& pattern);

}  // namespace jostle::cli
