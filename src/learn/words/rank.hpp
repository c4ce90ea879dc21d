#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "learn/words/index.hpp"

// Scores are integers, so that every machine gives the same order.
namespace jostle::learn::lexicon {

/// See Words::names_near().
std::vector<std::string> ranked_names(const Index& index, std::span<const std::string> own,
                                      std::span<const std::string> others, std::size_t most);

/// See Words::values_near().
std::vector<std::string> ranked_values(const Index& index, std::string_view name, std::string_view value,
                                       std::size_t most);

/// The ids whose score is not zero, the highest first, and then in the order of the sources.
std::vector<WordId> by_score(std::span<const std::uint64_t> scores);

}  // namespace jostle::learn::lexicon
