#include "mutate/places.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/hash.hpp"
#include "base/random.hpp"

namespace jostle::mutate {
namespace {

using json::Kind;
using json::TokenId;

void cover(const json::Document& document, const json::Pattern& pattern, bool allowed, Places& places) {
  TokenId done = 0;
  for (const TokenId match : pattern.find_all(document)) {
    if (match < done) continue;
    done = document[match].next;
    std::fill(places.begin() + match, places.begin() + done, allowed);
  }
}

constexpr unsigned bit(Kind kind) { return 1U << static_cast<unsigned>(kind); }

unsigned kinds_of(Sites sites) {
  switch (sites) {
    case Sites::literal: return bit(Kind::null) | bit(Kind::boolean);
    case Sites::number: return bit(Kind::number);
    case Sites::string: return bit(Kind::string);
    case Sites::array: return bit(Kind::array);
    case Sites::object: return bit(Kind::object);
    default: return ~bit(Kind::key);
  }
}

bool has_position_for(const json::Document& document, Sites sites, TokenId id) {
  switch (sites) {
    case Sites::root: return id == json::root;
    case Sites::member: return document.is_member(id);
    case Sites::element: return id != json::root && !document.is_member(id);
    case Sites::leaf: return document[id].next == id + 1;
    default: return true;
  }
}

}  // namespace

Places places_of(const json::Document& document, std::span<const json::Pattern> at,
                 std::span<const json::Pattern> except) {
  if (at.empty() && except.empty()) return {};
  Places places(document.size(), at.empty());
  for (const json::Pattern& pattern : at) cover(document, pattern, true, places);
  for (const json::Pattern& pattern : except) cover(document, pattern, false, places);
  return places;
}

Places first_of_each_shape(const json::Document& document, const Places& among) {
  const std::vector<TokenId> parents = document.parents();
  std::vector<std::uint64_t> shapes(document.size());
  std::unordered_set<std::uint64_t> seen;
  Places first(document.size());
  for (TokenId id = json::root; id < document.size(); ++id) {
    if (document.kind(id) == Kind::key) continue;
    shapes[id] = Random(shapes[parents[id]], document.is_member(id) ? hash(document.text(id - 1)) : 0).next();
    if (among.empty() || among[id]) first[id] = seen.insert(shapes[id] + document[id].kind_bits).second;
  }
  return first;
}

std::vector<TokenId> find_sites(const json::Document& document, Sites sites, const Places& places) {
  const unsigned kinds = kinds_of(sites);
  const TokenId size = document.size();
  std::size_t count = 0;
  for (TokenId id = 0; id < size; ++id) count += (kinds >> document[id].kind_bits) & 1U;
  // Every id is written and only a match is kept, since a branch on the kind would be hard to predict.
  std::vector<TokenId> found(count + 1);
  count = 0;
  for (TokenId id = 0; id < size; ++id) {
    found[count] = id;
    count += (kinds >> document[id].kind_bits) & 1U;
  }
  found.pop_back();
  if (sites != Sites::value) std::erase_if(found, [&](TokenId id) { return !has_position_for(document, sites, id); });
  if (!places.empty()) std::erase_if(found, [&](TokenId id) { return !places[id]; });
  return found;
}

}  // namespace jostle::mutate
