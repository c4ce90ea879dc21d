#pragma once

#include "mutate/relations/outline.hpp"
#include "mutate/relations/partners.hpp"
#include "mutate/relations/references.hpp"

namespace jostle::mutate {

/// What the mutagens of the sets `references` and `shape` know of a document, which must outlive this.
struct Relations {
  Relations(const json::Document& document, std::span<const json::TokenId> parents)
      : outline(outline_of(document, parents)),
        references(references_of(document, outline)),
        partners(partners_of(document, outline)) {}

  Outline outline;
  References references;
  std::map<json::TokenId, Partners> partners;
};

/// The value under a key, or null.
template <typename Map>
const typename Map::mapped_type* value_under(const Map& map, const typename Map::key_type& key) {
  const auto found = map.find(key);
  return found == map.end() ? nullptr : &found->second;
}

}  // namespace jostle::mutate
