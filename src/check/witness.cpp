#include "check/witness.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "check/explain.hpp"
#include "spell/strings.hpp"

namespace jostle::check {
namespace {

using json::Edits;
using spell::Site;

/// The edit's own byte where the subject has the fixture's bytes up to it, and otherwise its token.
Place place_of(const Fixture& fixture, const json::Document& document, const json::Edit& edit) {
  const json::TokenId token = spell::site_of(document, edit).token;
  const json::Offset at = json::span_of(document, edit).begin;
  // Minifying for a stream may have dropped the whitespace just before the token.
  const bool has_moved = at >= document[token].begin && document[token].begin != fixture.document()[token].begin;
  const bool same_bytes = !has_moved && fixture.document().source().starts_with(document.source().substr(0, at));
  return fixture.place(token, same_bytes ? at : fixture.document()[token].begin);
}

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

/// What a serializer does at the culprit's sites, or nothing unless it does something at each of them.
Edits at_sites_of(const json::Document& document, const Edits& culprit, const Edits& serializer) {
  Edits chosen;
  for (const json::Edit& blamed : culprit) {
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

std::vector<std::string> writers_of(const Culprit& culprit, const spell::Scope& scope) {
  const json::Document& document = culprit.subject->document();
  std::vector<std::string> writers;
  if (culprit.edits.size() > 4) return writers;
  const auto output_place = [](const Verdict& verdict) { return verdict.mismatch ? verdict.mismatch->place : ""; };
  for (const spell::Spelling& spelling : spell::catalogue()) {
    if (spelling.group != spell::Group::serializer) continue;
    const Verdict& verdict = culprit.subject->verdict_of(
        at_sites_of(document, culprit.edits, spell::edits_of({&spelling}, document, scope)));
    if (verdict.same_failure(culprit.verdict) && output_place(verdict) == output_place(culprit.verdict)) {
      writers.push_back(spelling.description);
    }
  }
  return writers;
}

}  // namespace

std::string spelling_id(const Ledger& ledger, spell::Family family, const Verdict& verdict) {
  const std::string_view signature = verdict.outcome == Outcome::crashed ? std::string_view(verdict.detail) : "";
  return ledger.id_of(formatted("{} {} {}", spell::name_of(family), verdict.outcome.name, signature));
}

const json::Edit& leading_edit(const json::Document& document, const Edits& edits) {
  return *std::ranges::max_element(edits, {},
                                   [&](const json::Edit& edit) { return spell::site_of(document, edit).family; });
}

Finding* confirm_and_record(Campaign& campaign, const Fixture& fixture, const spell::Scope& scope,
                            const Culprit& culprit) {
  const json::Document& document = culprit.subject->document();
  const json::Edit& leader = leading_edit(document, culprit.edits);
  const spell::Family family = spell::site_of(document, leader).family;
  Finding finding{.id = spelling_id(campaign.ledger(), family, culprit.verdict),
                  .family = std::string(spell::name_of(family)),
                  .place = place_of(fixture, document, leader),
                  .edits = culprit.edits.size(),
                  .expectation = culprit.subject->expectation()};
  const bool is_evidence = campaign.ledger().wants_evidence(finding);

  Reducer reducer(campaign.examiner(), culprit);
  if (is_evidence) finding.enrichment = reducer.drop_additions();
  for (const json::Edit& edit : std::span(reducer.contrast().edits).first(std::min<std::size_t>(finding.edits, 4))) {
    finding.changes.push_back(explain_spelling(reducer.contrast().document, edit));
  }
  if (is_evidence && campaign.settings().minimize) {
    const std::uint64_t before = campaign.current_runs();
    reducer.drop_members();
    campaign.minimizing_runs() += campaign.current_runs() - before;
  }

  json::Input input = json::render(reducer.contrast().document, reducer.contrast().edits);
  if (!campaign.confirm(finding, reducer.baseline(), std::move(input), culprit.verdict, is_evidence)) return nullptr;
  if (is_evidence && family != spell::Family::framing) finding.written_by = writers_of(culprit, scope);
  return &campaign.record(std::move(finding));
}

}  // namespace jostle::check
