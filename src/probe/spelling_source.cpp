#include "probe/spelling_source.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/words.hpp"
#include "json/pointer.hpp"
#include "probe/blamed_members.hpp"
#include "probe/commoner.hpp"
#include "probe/explain.hpp"
#include "probe/simplify.hpp"
#include "probe/writers.hpp"
#include "spell/bulk.hpp"
#include "spell/rarity.hpp"
#include "spell/site.hpp"

namespace jostle::probing {
namespace {

using engine::Case;
using engine::CaseId;
using engine::Origin;
using oracle::Verdict;

oracle::Expectation expectation_for(const Origin& origin) {
  return {.same_result = true, .agreement = origin.agreement};
}

/// A cause is a family and an outcome; for a crash, also its signature.
std::string cause_key(spell::Family family, const Verdict& verdict) {
  return formatted("{} {} {}", name_of(family), verdict.outcome.name, verdict.signature());
}

/// Of edits that are needed together, the one with the latest family names the finding and its place.
const json::Edit& leading_edit(const Case& failing) {
  const auto family_of = [&](const json::Edit& edit) { return spell::site_of(*failing.origin->document, edit).family; };
  return *std::ranges::max_element(failing.edits, {}, family_of);
}

/// The edit's own byte where the document has the fixture's bytes up to it, and otherwise its token.
finding::Place place_of(const engine::Fixture& fixture, const Origin& origin, const json::Edit& edit) {
  const json::Document& document = *origin.document;
  const json::TokenId token = spell::site_of(document, edit).token;
  const json::TokenId own = origin.fixture_token(token);
  const json::Offset at = json::span_of(document, edit).begin;
  // Minifying for a stream may have dropped the whitespace just before the token.
  const bool has_moved = at >= document[token].begin && document[token].begin != fixture.document()[own].begin;
  const bool same_bytes = !has_moved && fixture.document().source().starts_with(document.source().substr(0, at));
  return fixture.place(own, same_bytes ? at : fixture.document()[own].begin);
}

const spell::Spelling& rarest_of(const spell::Selection& spellings) {
  return **std::ranges::max_element(spellings, {}, &spell::Spelling::rarity);
}

}  // namespace

spell::Selection SpellingSource::spellings_of(const CaseId& id) const {
  return id.parts_among(recipes_[id.numbers[0]].spellings);
}

const Origin& SpellingSource::origin_of(const CaseId& id) const { return *origins_.at(recipes_[id.numbers[0]].base); }

/// Shrinking may have put another spelling, which the case then names, in place of those of its recipe.
const spell::Spelling& SpellingSource::spelling_behind(const Case& failing) const {
  const auto named = std::ranges::find(scope_->spellings, failing.name, &spell::Spelling::name);
  return named != scope_->spellings.end() ? **named : rarest_of(spellings_of(failing.id));
}

Rarity SpellingSource::rarity_of(const Case& failing) const {
  return spell::rarity_of(*failing.origin->document, failing.edits, spelling_behind(failing));
}

std::optional<CaseId> SpellingSource::next(std::uint64_t /*position*/) {
  if (next_ == recipes_.size()) return std::nullopt;
  const std::size_t index = next_++;
  return CaseId{.source = this, .parts = CaseId::all_of(recipes_[index].spellings.size()), .numbers = {index}};
}

const Origin* SpellingSource::render(const CaseId& id, engine::Job /*job*/, oracle::Trial& out) const {
  const Origin& origin = origin_of(id);
  std::string().swap(out.input.bytes);  // The last input, which may be large, must not outlast the making of this one.
  out = {spell::respell(spellings_of(id), *origin.document, *scope_), expectation_for(origin)};
  if (out.input.bytes.size() > scope_->max_bytes) has_passed_limit_ = true;
  return &origin;
}

Case SpellingSource::expand(const CaseId& id) const {
  const Origin& origin = origin_of(id);
  const spell::Selection spellings = spellings_of(id);
  return {id, &origin, spell::edits_of(spellings, *origin.document, *scope_), expectation_for(origin),
          spellings.size() == 1 ? std::string_view(spellings.front()->name) : ""};
}

/// A report counts spellings, not the runs that they share.
void SpellingSource::record_answer(const CaseId& id, engine::Answer answer, finding::FixtureResult& result) {
  for (const spell::Spelling* spelling : spellings_of(id)) {
    ++(answer == engine::Answer::skipped || answer == engine::Answer::slow ? result.skipped : result.cases);
    if (const auto family = spelling->family()) add_once(result.families, name_of(*family));
  }
}

Case SpellingSource::shrink(Case failing, const engine::CaseFails& fails, const shrink::Budget& /*budget*/) const {
  const auto on = [&](const Origin* origin, json::Edits edits) {
    return Case{failing.id, origin, std::move(edits), failing.expectation, failing.name};
  };
  const auto failing_on = [&](const Origin* origin) {
    return [&, origin](const json::Edits& edits) { return fails(on(origin, edits)); };
  };
  const json::Document& document = *failing.origin->document;
  failing.edits = simplify(document, std::move(failing.edits), failing_on(failing.origin));
  if (failing.edits.size() == 1) {
    if (auto commoner = commoner_spelling(document, failing.edits.front(), spelling_behind(failing), *scope_,
                                          failing_on(failing.origin))) {
      failing.name = commoner->spelling->name;
      failing.edits = simplify(document, {std::move(commoner->edit)}, failing_on(failing.origin));
    }
  }
  // Enrichment may only have brought the input near a limit of its length, or beyond one that the edits take it back
  // to.
  const Origin* const plain = failing.origin->parent;
  if (plain == nullptr || !std::holds_alternative<json::Splice>(failing.edits.front())) return failing;
  std::string longer = failing.trial().input.bytes;
  if (longer.size() < document.source().size()) {
    const json::Offset at = document[spell::site_of(document, failing.edits.front()).token].begin;
    json::Edits as_long = failing.edits;
    as_long.emplace_back(json::Splice{{at, at}, std::string(document.source().size() - longer.size(), ' ')});
    if (!failing_on(failing.origin)(as_long)) longer = document.source();
  }
  const auto padding = shrink::same_length_padding(*plain->document, longer, 0, failing_on(plain));
  return padding ? on(plain, {*padding}) : failing;
}

engine::Cause SpellingSource::cause_of(const Case& failing, const Verdict& verdict) const {
  const spell::Site site = spell::site_of(*failing.origin->document, leading_edit(failing));
  const auto aspect = (static_cast<std::uint32_t>(site.family) << 8) | static_cast<std::uint32_t>(site.side);
  // To refuse 3.0 where the fixture has 3 is a choice that careful clients never meet, unlike misreading it.
  const bool is_strict_about_integers =
      verdict.outcome == oracle::Outcome::rejected && site.family == spell::Family::number &&
      failing.origin->document->text(site.token).find_first_of(".eE") == std::string_view::npos;
  return {.key = cause_key(site.family, verdict),
          .site = engine::Site{site.token, aspect},
          .rarity = std::max(rarity_of(failing), is_strict_about_integers ? Rarity::unusual : Rarity::everyday)};
}

void SpellingSource::describe(const Case& failing, const Verdict& /*verdict*/, finding::Finding& finding) const {
  const json::Document& document = *failing.origin->document;
  const json::Edit& leader = leading_edit(failing);
  finding.family = name_of(spell::site_of(document, leader).family);
  if (!finding.is_shrunk) {
    std::vector<std::string> names;
    for (const spell::Spelling* spelling : spellings_of(failing.id)) names.push_back(spelling->name);
    finding.place = fixture_->place(json::root, fixture_->document()[json::root].begin);
    finding.changes = {
        {.remark = formatted("spelled as {}, in {}", joined(names, " and "), counted(failing.edits.size(), "edit"))}};
    return;
  }
  finding.place = place_of(*fixture_, *failing.origin, leader);
  finding.misread = misread_in(document, failing.edits.front());
  for (const json::Edit& edit : std::span(failing.edits).first(std::min(failing.edits.size(), few_edits))) {
    finding::Change& change = finding.changes.emplace_back(explain_spelling(document, edit));
    // So many edits were not shrunk one by one, so no member is known to matter.
    if (failing.edits.size() > few_edits && std::holds_alternative<json::Reorder>(edit)) change.remark.clear();
    if (!json::omits_any(failing.origin->additions)) continue;
    const json::TokenId own = failing.origin->fixture_token(spell::site_of(document, edit).token);
    change.pointer = json::pointer_to(*failing.origin->parent->document, own);
    change.remark.append(change.remark.empty() ? "" : ", ").append("in a copy with shorter arrays");
  }
}

/// Its edits are all over the document, so only its spellings are named.
void SpellingSource::describe_example(const CaseId& id, finding::Finding& example) const {
  for (const spell::Spelling* spelling : spellings_of(id))
    example.family.append(example.family.empty() ? "" : "+").append(spelling->name);
}

void SpellingSource::run_for_details(const Case& failing, const Verdict& verdict, const engine::RunCase& run,
                                     finding::Finding& finding) const {
  if (!finding.is_shrunk || failing.edits.size() > few_edits) return;
  if (failing.edits.size() == 1) {
    const auto fails = [&](const json::Edits& edits) {
      Case other = failing;
      other.edits = edits;
      return run(other).same_failure(verdict);
    };
    name_blamed_members(*failing.origin->document, failing.edits.front(), *scope_, fails, finding);
  }
  if (finding.family == name_of(spell::Family::framing)) return;
  finding.written_by = writers_of(failing, verdict, *scope_, run);
  if (!finding.written_by.empty()) finding.rarity = verdict.least_rarity();
}

std::optional<Case> SpellingSource::resized(const Case& large, double part) const {
  std::optional<json::Edits> edits = spell::with_less_bulk(*large.origin->document, large.edits, part);
  if (!edits) return std::nullopt;
  return Case{large.id, large.origin, std::move(*edits), large.expectation, large.name, large.sequence};
}

/// The commonest come first. Of those, single spellings and the fixture as it is do, and then the catalogue decides.
std::uint64_t SpellingSource::order_of(const CaseId& id) const {
  const spell::Selection spellings = spellings_of(id);
  const auto row = static_cast<std::uint64_t>(spellings.front() - spell::catalogue().data());
  const auto rarity = static_cast<std::uint64_t>(rarest_of(spellings).rarity);
  const std::uint64_t additions = (2 * spellings.size()) + (origin_of(id).parent != nullptr ? 1 : 0);
  return (rarity << 32) | (additions << 16) | row;
}

/// A serializer's spelling has no one family. It gets the first turn, since it shows a cause as it comes in real life.
bool SpellingSource::looks_new(const CaseId& id, const Verdict& verdict, const finding::Ledger& ledger) const {
  const spell::Spelling& spelling = *spellings_of(id).front();
  if (const auto family = spelling.family()) return !ledger.has(ledger.id_of(verdict, cause_key(*family, verdict)));
  return spelling.group == spell::Group::serializer && ledger.empty();
}

}  // namespace jostle::probing
