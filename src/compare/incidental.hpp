#pragma once

#include <string_view>

namespace jostle::compare {

/// Whether a member with this name and these two values, numbers or the contents of strings, looks like a size, a hash
/// or a clock's reading. Those tell of the input's bytes or of the run, and not of the input's value.
bool is_incidental(std::string_view name, std::string_view before, std::string_view after);

}  // namespace jostle::compare
