#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <vector>

#include "json/edit.hpp"
#include "spell/catalogue.hpp"

namespace jostle::spell {

/// What an edit is about, whichever spelling made it. Minifying a fixture keeps its sites.
struct Site {
  enum class Side : std::uint8_t { at, before, after, inside };

  Family family;
  json::TokenId token;
  Side side = Side::at;  ///< Which gap around the token, for whitespace and padding.

  auto operator<=>(const Site&) const = default;
};

/// Whitespace that adds more than this is padding, and of the family `framing`.
inline constexpr std::size_t few_bytes = 16;

Site site_of(const json::Document& document, const json::Edit& edit);

/// Up to `most` of the tokens that `wanted` accepts: first one for each member name, since records repeat theirs.
std::vector<json::TokenId> representatives(const json::Document& document, std::size_t most,
                                           const std::function<bool(json::TokenId)>& wanted);

}  // namespace jostle::spell
