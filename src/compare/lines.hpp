#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "compare/comparison.hpp"

// Output as text.
namespace jostle::compare {

/// A mismatch with no place yet, that shows both texts around their first difference.
Mismatch mismatch_between(std::optional<std::string_view> before, std::optional<std::string_view> after);

std::optional<Mismatch> compare_lines(std::string_view before, std::string_view after);
std::optional<Mismatch> compare_unordered_lines(std::string_view before, std::string_view after);

/// For runs that do not all agree.
Comparison::Instability settle_lines(OutputKind kind, std::span<const Result> runs);

}  // namespace jostle::compare
