#pragma once

#include "learn/words/index.hpp"
#include "learn/words/words.hpp"

namespace jostle::learn::lexicon {

/// Reads the paths, the program and what it imports, the nearest first, until a bound is reached.
Index collect(const WordSources& sources);

}  // namespace jostle::learn::lexicon
