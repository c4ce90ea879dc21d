#include "probe/writers.hpp"

#include <algorithm>

#include "spell/site.hpp"
#include "spell/strings.hpp"

namespace jostle::probing {
namespace {

using json::Edits;
using spell::Site;

/// The part of a string's edit that is about the characters in `span`.
Edits narrowed(const json::Document& document, json::Edit edit, json::Span span) {
  Edits pieces{std::move(edit)};
  for (std::size_t count = 0; count != pieces.size();) {
    count = pieces.size();
    Edits finer;
    for (const json::Edit& piece : pieces) {
      for (json::Edit& part : spell::divide(document, std::get<json::Splice>(piece))) {
        const json::Span other = std::get<json::Splice>(part).span;
        if (other.begin < span.end && span.begin < other.end) finer.push_back(std::move(part));
      }
    }
    pieces = std::move(finer);
  }
  return pieces;
}

/// What a serializer does at the sites of some edits, or nothing unless it does something at each of them.
Edits at_sites_of(const json::Document& document, const Edits& edits, const Edits& serializer) {
  Edits chosen;
  for (const json::Edit& blamed : edits) {
    const Site site = spell::site_of(document, blamed);
    const json::Span span = json::span_of(document, blamed);
    const auto same_site = std::ranges::find_if(serializer, [&](const json::Edit& edit) {
      const json::Span other = json::span_of(document, edit);
      return other.begin <= span.end + 256 && span.begin <= other.end + 256 && spell::site_of(document, edit) == site;
    });
    if (same_site == serializer.end()) return {};
    const Edits part = site.family == spell::Family::string ? narrowed(document, *same_site, span) : Edits{*same_site};
    if (part.empty()) return {};
    chosen.insert(chosen.end(), part.begin(), part.end());
  }
  return chosen;
}

}  // namespace

std::vector<std::string> writers_of(const engine::Case& shrunk, const oracle::Verdict& verdict,
                                    const spell::Scope& scope, const engine::RunCase& run) {
  const json::Document& document = *shrunk.origin->document;
  const auto output_place = [](const oracle::Verdict& some) { return some.mismatch ? some.mismatch->place : ""; };
  std::vector<std::string> writers;
  engine::Case written = shrunk;
  for (const spell::Spelling& spelling : spell::catalogue()) {
    // Two versions of a serializer have one description.
    if (spelling.group != spell::Group::serializer || std::ranges::count(writers, spelling.description) > 0) continue;
    written.edits = at_sites_of(document, shrunk.edits, spell::edits_of({&spelling}, document, scope));
    const oracle::Verdict own = run(written);
    if (own.same_failure(verdict) && own.least_rarity() <= verdict.least_rarity() &&
        output_place(own) == output_place(verdict))
      writers.push_back(spelling.description);
  }
  return writers;
}

}  // namespace jostle::probing
