#include "oracle/verdict.hpp"

#include <algorithm>
#include <array>

namespace jostle::oracle {
namespace {

constexpr auto outcome_names = std::to_array<std::string_view>(
    {"changed", "disagreed", "not-rejected", "crashed", "hung", "invalid-output", "rejected", "passed", "skipped"});

}  // namespace

std::string_view name_of(Outcome outcome) { return outcome_names.at(static_cast<std::size_t>(outcome)); }

std::optional<Outcome> outcome_named(std::string_view name) {
  const auto* const found = std::ranges::find(outcome_names, name);
  if (found == outcome_names.end()) return std::nullopt;
  return static_cast<Outcome>(found - outcome_names.begin());
}

}  // namespace jostle::oracle
