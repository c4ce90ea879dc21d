#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/rarity.hpp"
#include "json/edit.hpp"

// How a document that many steps have made differs from the one that they began with.
namespace jostle::learn {

struct Difference {
  enum class Kind : std::uint8_t { replaced, removed, added };

  Kind kind;
  json::TokenId ours;                  ///< In the original: the value, or the container that gains one.
  json::TokenId theirs;                ///< In the variant: the value, or the container that has lost one.
  std::optional<json::TokenId> after;  ///< What an added value follows, in the original.
};

/// In the order of the original. Members are paired by name, and elements by position between the equal ends.
std::vector<Difference> differences(const json::Document& original, const json::Document& variant);

/// The edits of the original that make any choice of those differences. Neighbours that are removed are one edit.
json::Edits edits_for(const json::Document& original, const json::Document& variant,
                      std::span<const Difference> chosen);

/// By the values alone: a wrong type or a huge number is unusual, and so on.
Rarity rarity_of(const json::Document& original, const json::Document& variant, const Difference& difference);

}  // namespace jostle::learn
