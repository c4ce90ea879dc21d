#include "base/rarity.hpp"

#include <algorithm>
#include <array>

namespace jostle {
namespace {

constexpr auto rarity_names = std::to_array<std::string_view>({"everyday", "unusual", "extreme"});

}  // namespace

std::string_view name_of(Rarity rarity) { return rarity_names.at(static_cast<std::size_t>(rarity)); }

std::optional<Rarity> rarity_named(std::string_view name) {
  const auto* const found = std::ranges::find(rarity_names, name);
  if (found == rarity_names.end()) return std::nullopt;
  return static_cast<Rarity>(found - rarity_names.begin());
}

}  // namespace jostle
