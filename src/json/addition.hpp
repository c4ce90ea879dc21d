#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "json/document.hpp"

// A document with more in it than its original, and the way back. Without any of its additions it is still JSON.
namespace jostle::json {

struct Addition {
  Offset at;  ///< In the original.
  std::string text;
  TokenId place;                   ///< The original's string, number or container that it goes into.
  std::string_view name;           ///< For people: "a fraction". Empty for characters, whose text says it all.
  std::optional<TokenId> copy_of;  ///< The original's element that the text repeats, after a comma.
  Span span;                       ///< In the extended document. Set by lay_out().
  Offset omitted = 0;              ///< Bytes of the original that are left out here. Such a one has no text.
};

/// Sorts the additions and sets their spans. Those at one offset keep their order.
void lay_out(std::vector<Addition>& additions);

bool omits_any(std::span<const Addition> additions);

/// The text of the extended document. Here and below, the additions have been laid out.
std::string extended_text(const Document& original, std::span<const Addition> additions);

/// Whether a token of the extended document is new, or is a number that has been added to. Logarithmic.
bool is_added(const Document& extended, std::span<const Addition> additions, TokenId id);

/// The original's token for one of the extended document: the same, the one that it is a copy of, or else the container
/// that it was added to. Logarithmic.
TokenId original_token(const Document& original, const Document& extended, std::span<const Addition> additions,
                       TokenId id);

}  // namespace jostle::json
