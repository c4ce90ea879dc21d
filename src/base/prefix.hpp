#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace jostle {

/// How many bytes two texts start with alike, which is the offset of their first difference.
inline std::size_t common_prefix(std::string_view one, std::string_view other) {
  return static_cast<std::size_t>(std::ranges::mismatch(one, other).in1 - one.begin());
}

}  // namespace jostle
