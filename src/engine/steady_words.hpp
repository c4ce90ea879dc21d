#pragma once

#include <set>
#include <string>
#include <string_view>

namespace jostle::engine {

/// The words at the start of a reply, in lower case. Those that hold a digit may be a time or an id, and are left out.
std::set<std::string> steady_words(std::string_view text);

}  // namespace jostle::engine
