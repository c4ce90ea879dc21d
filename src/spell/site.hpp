#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <string_view>
#include <unordered_set>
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

/// Keeps up to `most` of the tokens that it is given: first one for each member name, since records repeat theirs.
class Representatives {
 public:
  Representatives(const json::Document& document, std::size_t most) : document_(&document), most_(most) {}

  void add(json::TokenId id);
  bool is_full() const { return first_of_name_.size() >= most_; }
  std::vector<json::TokenId> chosen() const;

 private:
  const json::Document* document_;
  std::size_t most_;
  std::vector<json::TokenId> first_of_name_;
  std::vector<json::TokenId> others_;
  std::unordered_set<std::string_view> names_;
};

/// Those of the tokens that `wanted` accepts.
std::vector<json::TokenId> representatives(const json::Document& document, std::size_t most,
                                           const std::predicate<json::TokenId> auto& wanted) {
  Representatives kept(document, most);
  for (json::TokenId id = 0; id < document.size() && !kept.is_full(); ++id) {
    if (wanted(id)) kept.add(id);
  }
  return kept.chosen();
}

}  // namespace jostle::spell
