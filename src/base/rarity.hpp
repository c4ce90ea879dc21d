#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace jostle {

/// How likely a program is to meet an input, the commonest first.
enum class Rarity : std::uint8_t {
  everyday,  ///< A real serializer or an ordinary client writes it.
  unusual,   ///< It takes a careless or odd client.
  extreme,   ///< Only a test would send it.
};

/// As reports spell it.
std::string_view name_of(Rarity rarity);
std::optional<Rarity> rarity_named(std::string_view name);

}  // namespace jostle
