#include "learn/allowed.hpp"

#include <algorithm>
#include <optional>

#include "json/parse.hpp"
#include "learn/difference.hpp"
#include "learn/words/safe.hpp"
#include "mutate/safety.hpp"

namespace jostle::learn {
namespace {

using json::Document;
using json::TokenId;

/// A program may list commands among its values, and run the one that it is given.
bool is_harmless_difference(const mutate::Guard& guard, const Document& fixture, const Document& document,
                            const Document& variant, const Difference& difference) {
  const std::vector<TokenId> parents = variant.parents();
  for (TokenId id = difference.theirs; id < variant[difference.theirs].next; ++id) {
    if (variant.kind(id) == json::Kind::key) continue;
    const bool is_new = difference.kind == Difference::Kind::added || id != difference.theirs;
    if (!guard.allows(mutate::place_name(variant, parents, id), is_new ? "" : document.text(difference.ours),
                      variant.text(id)))
      return false;
    if (variant.kind(id) == json::Kind::string && lexicon::is_command(variant.content(id)) &&
        fixture.source().find(variant.text(id)) == std::string_view::npos)
      return false;
  }
  return true;
}

}  // namespace

mutate::Places Allowed::places_in(const json::Document& document) const {
  mutate::Places places = mutate::places_of(document, at, except);
  places.resize(document.size(), true);
  return places;
}

bool Allowed::spares(json::Pointer object, const std::string& name) const {
  object.push_back(name);
  return std::ranges::any_of(except, [&](const json::Pattern& pattern) {
    return pattern.matches(object) || (!pattern.steps().empty() && pattern.steps().back() == name);
  });
}

bool Allowed::permits(const Document& fixture, const Document& document, const json::Edits& edits) const {
  const std::optional<Document> variant = json::try_parse(json::render(document, edits).bytes).document;
  if (!variant) return false;
  const mutate::Places places = places_in(document);
  const mutate::Places new_places = places_in(*variant);
  return std::ranges::all_of(differences(document, *variant), [&](const Difference& difference) {
    const bool is_added = difference.kind == Difference::Kind::added;
    if (!places[difference.ours] || (is_added && !(adds_members && new_places[difference.theirs]))) return false;
    return difference.kind == Difference::Kind::removed ||
           is_harmless_difference(guard, fixture, document, *variant, difference);
  });
}

}  // namespace jostle::learn
