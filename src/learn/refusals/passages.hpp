#pragma once

#include <string_view>
#include <vector>

#include "learn/refusals/terms.hpp"

namespace jostle::learn::refusals {

/// A record of a message that has a path, or all of the text outside such records.
struct Passage {
  Terms path;
  std::vector<Terms> clauses;  ///< A record's fields read as clauses too: `"minLength": 3` is "min length 3".
};

/// Records may be JSON, or as Python and Node.js print them, inside text or strings, and cut short.
/// What only repeats the input, whose text is `input`, is left out.
std::vector<Passage> passages_of(std::string_view message, std::string_view input);

}  // namespace jostle::learn::refusals
