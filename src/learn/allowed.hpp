#pragma once

#include <string>
#include <vector>

#include "json/edit.hpp"
#include "json/pattern.hpp"
#include "mutate/guard.hpp"
#include "mutate/places.hpp"

namespace jostle::learn {

/// Which mutations and places the user allows, and the rules of safety.
struct Allowed {
  std::vector<const mutate::Mutagen*> mutagens;
  std::vector<json::Pattern> at;
  std::vector<json::Pattern> except;
  mutate::Guard guard;
  bool adds_members = true;

  /// With an entry for every token.
  mutate::Places places_in(const json::Document& document) const;
  /// Whether --except may be about a member of this name, in this object or inside a member that it gains.
  bool spares(json::Pointer object, const std::string& name) const;
  /// Whether the edits of a document that was made from the fixture give JSON, and change only what may be changed.
  bool permits(const json::Document& fixture, const json::Document& document, const json::Edits& edits) const;
};

}  // namespace jostle::learn
