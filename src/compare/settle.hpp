#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compare/pairing.hpp"

// Finding the flags under which outputs agree.
namespace jostle::compare {

inline constexpr std::string_view whole_output = "the whole output";

using Shapes = std::set<std::string>;

/// The pointers to the values, with `*` for every array index.
Shapes shapes_of(std::span<const Pair> values, const json::Document& left, const json::Document& right);

/// The flag before each pattern.
std::vector<std::string> flag_words(std::string_view flag, const Shapes& patterns);

/// The --ignore flags that hide all differences, of which `first` is one, if each is only a size, a hash or a time and
/// something else is left to compare. Otherwise none.
std::vector<std::string> ignore_incidental(const RuleSet& rules, const json::Document& left,
                                           const json::Document& right, Pair first);

/// For runs that all have the selection and do not all agree.
Comparison::Instability settle_documents(const RuleSet& rules, std::span<const json::Document* const> runs);

}  // namespace jostle::compare
