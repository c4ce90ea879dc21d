#include "mutate/site.hpp"

#include <string>

namespace jostle::mutate {

using json::TokenId;

std::uint32_t Site::choice_as_number() const { return static_cast<std::uint32_t>(std::stoul(std::string(choice))); }

std::optional<TokenId> Site::previous(TokenId value) const {
  if (value == json::root) return std::nullopt;
  TokenId before = value - (document->is_member(value) ? 2 : 1);
  if (before == parents[value]) return std::nullopt;
  while (parents[before] != parents[value]) before = parents[before];
  return before;
}

std::optional<TokenId> Site::next(TokenId value) const {
  const TokenId after = (*document)[value].next;
  if (after == (*document)[parents[value]].next) return std::nullopt;
  return document->is_member(value) ? after + 1 : after;
}

std::optional<TokenId> Site::last_child(TokenId container) const {
  TokenId last = (*document)[container].next - 1;
  if (last == container) return std::nullopt;
  while (parents[last] != container) last = parents[last];
  return last;
}

}  // namespace jostle::mutate
