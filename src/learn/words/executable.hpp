#pragma once

#include <span>
#include <vector>

#include "learn/words/index.hpp"
#include "learn/words/source.hpp"

namespace jostle::learn::lexicon {

/// Adds the strings of a compiled file that are whole words.
void add_executable(const Path& file, Index& index);

/// The shared libraries that it names, other than the system's. `folders` are searched before the usual ones.
std::vector<Path> libraries_of(const Path& file, std::span<const Path> folders);

}  // namespace jostle::learn::lexicon
