#pragma once

#include <string_view>

#include "learn/words/index.hpp"
#include "learn/words/tokens.hpp"

namespace jostle::learn::lexicon {

/// Adds the names and literals of source text, each with its use. A string counts only if all of it is one word.
void add_script(const Tokens& tokens, Index& index);

/// Adds the names in Go's struct tags, `json:"name,omitempty"`, which its executables keep too.
void add_struct_tags(std::string_view text, Index& index);

}  // namespace jostle::learn::lexicon
