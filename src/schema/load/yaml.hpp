#pragma once

#include <string>
#include <string_view>

#include "schema/schema.hpp"

namespace jostle::schema {

/// One YAML 1.2 document as JSON, with aliases and `<<` expanded. Throws Error with the name and line if it is
/// malformed, or grows too large.
File read_yaml(std::string_view text, std::string name);

}  // namespace jostle::schema
