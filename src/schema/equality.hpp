#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "json/compare.hpp"

// What `const`, `enum` and `uniqueItems` compare. A key counts as a string.
namespace jostle::schema {

/// Copies only a text that has an escape, into `buffer`.
std::string_view unescaped_text(json::Value value, std::string& buffer);

/// A hash that values share if they are equal once their numbers are doubles.
std::uint64_t rounded_hash(json::Value value);

}  // namespace jostle::schema
