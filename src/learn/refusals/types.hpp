#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "json/document.hpp"

// What programs call types and formats, with plain values of each. Values are JSON texts.
namespace jostle::learn::refusals {

struct Type {
  std::string_view names;  ///< In lower case, with spaces between them.
  json::Kind kind;
  std::string_view values;  ///< The same, the plainest first.
  bool is_narrow = false;   ///< Not every value of its kind has it.

  std::vector<std::string> samples() const;
};

/// Also for a plural, and for a name with a package or parameters, such as `java.util.List<T>`. Null if there is none.
const Type* type_named(std::string_view name);

/// A value of each common type, first the one that a member with this name is likely to have.
std::vector<std::string> guesses_for(std::string_view name);

}  // namespace jostle::learn::refusals
