#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mutate/mutation.hpp"

namespace jostle::mutate {

/// Every built-in mutagen.
std::span<const Mutagen> catalogue();

/// The sets whose mutagens read a meaning into the document. `fuzz` has them by default. The names `valid` and `all`
/// choose them only for leaving out, so that their mutants for a seed stay what they are.
inline constexpr std::string_view inferring_sets = "formats,references,shape";
bool is_inferring(const Mutagen& mutagen);

/// A list of names that chooses the whole catalogue.
std::string every_set();

/// The mutagens that `only` names and `skip` does not, in the catalogue's order. Each string is a comma-separated list
/// of mutagens, sets, `valid` or `all`. An empty `only` means `otherwise`. Throws Error for an unknown name.
std::vector<const Mutagen*> select(std::span<const std::string> only, std::span<const std::string> skip = {},
                                   const std::string& otherwise = "valid");

}  // namespace jostle::mutate
