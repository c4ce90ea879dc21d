#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "spell/extras.hpp"

namespace jostle::spell {

/// A fixture with more in it.
struct Enriched {
  Base base;
  json::Document document;
  std::vector<json::Addition> additions;
  std::vector<const ExtraRow*> extras;  ///< That it has, and whose spellings are tried on it.
  bool is_doubtful = false;             ///< The program may be skipping it, so deliveries and boundaries go elsewhere.

  bool is_excerpt() const { return json::omits_any(additions); }
};

/// For richer values that the program may be skipping, as it might for a negative count: a document with only what was
/// added to the strings. Nothing if the strings have gained nothing.
std::optional<Enriched> with_strings_alone(const Enriched& richer, const json::Document& fixture);

/// What the program made of a document.
struct Reception {
  bool is_taken = false;
  bool is_costly = false;  ///< A refusal that took so long that this extra is not worth another try.
  std::string complaint;   ///< Places that it names are tried after the others.
};

using Receive = std::function<Reception(Base, const json::Document&)>;

/// Adds the wanted extras wherever they are taken, since a fixture with no emoji cannot show a surrogate bug. The
/// strings come most promising first. Asks `receive` at most `most_tries` times, and returns for each base the last
/// document that was taken, if any was.
std::vector<Enriched> enrich(const json::Document& fixture, std::span<const json::TokenId> strings,
                             std::span<const ExtraRow* const> wanted, int most_tries, const Receive& receive,
                             const std::vector<Offer>& schema_members = {});

}  // namespace jostle::spell
