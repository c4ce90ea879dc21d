#include "engine/diagnosis/diagnosis.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "engine/budgets.hpp"
#include "engine/diagnosis/origin_reducer.hpp"
#include "engine/diagnosis/slow_by_size.hpp"
#include "engine/diagnosis/validity.hpp"
#include "oracle/slow.hpp"

namespace jostle::engine {
namespace {

constexpr unsigned odder_than_any_single_case = 10;
constexpr unsigned odder_than_any_valid_case = 8;

auto location_of(const IdentifiedCause& cause) {
  return std::tuple(cause.id, cause.is_accepted, cause.site.value_or(Site()));
}

}  // namespace

IdentifiedCause Diagnosis::identify(const Case& failing, const Verdict& verdict) const {
  IdentifiedCause cause{failing.source().cause_of(failing, verdict)};
  cause.rarity = std::max(cause.rarity, verdict.least_rarity());
  if (!verdict.former_detail.empty()) cause.former_key = replaced(cause.key, verdict.detail, verdict.former_detail);
  // What spoils later replies is another fault than what spoils its own, unless the reply tells them apart.
  if (failing.sequence && traits_of(verdict.outcome).grouping != oracle::Grouping::by_detail) {
    cause.key += " in a sequence";
    cause.former_key.clear();
  }
  if (failing.sequence) cause.oddity += odder_than_any_single_case;
  if (session_->reader.schemas().input && !failing.expectation.same_result) {
    const bool is_valid = is_valid_variation(session_->reader, failing);
    if (is_valid && cause.site && cause.rarity == Rarity::unusual) cause.rarity = verdict.least_rarity();
    if (!is_valid) cause.oddity += odder_than_any_valid_case;
  }
  cause.id = session_->ledger.id_of(verdict, cause.key, cause.former_key);
  place_in_fixture(cause, *failing.origin);
  // Better evidence for a hang is not worth three more timeouts.
  if (verdict.outcome == Outcome::hung) cause.oddity = 0;
  // The key of a broad case has its kind of edit already.
  if (verdict.outcome == Outcome::hung && !failing.sequence && failing.source().as_broad() == nullptr)
    cause.hung_with = failing.name;
  cause.is_accepted = session_->ledger.is_accepted(cause.id, cause.shape, cause.hung_with);
  return cause;
}

void Diagnosis::place_in_fixture(IdentifiedCause& cause, const Origin& origin) const {
  if (!cause.site) return;
  Site& site = *cause.site;
  const bool is_added = json::is_added(*origin.document, origin.additions, site.token);
  site.token = origin.fixture_token(site.token);
  cause.shape = fixture_->shape(site.token);
  // What jostle added is no new place of a finding that the user has accepted.
  const Finding* const accepted = is_added ? session_->ledger.find_accepted(cause.id) : nullptr;
  if (accepted == nullptr || !accepted->place) return;
  cause.shape = accepted->place->shape;
  cause.is_one_place = false;
}

Finding* Diagnosis::known(const IdentifiedCause& cause) const {
  finding::Ledger& ledger = session_->ledger;
  return cause.is_accepted ? ledger.find_accepted(cause.id) : ledger.find(cause.id);
}

Finding* Diagnosis::located(const IdentifiedCause& cause) const {
  const auto found = located_.find(location_of(cause));
  return found == located_.end() ? nullptr : found->second;
}

bool Diagnosis::is_worth_confirming(const Case& shrunk, const IdentifiedCause& cause) const {
  const Finding* const finding = known(cause);
  if (finding == nullptr) return true;
  if (!cause.site) return false;
  if (session_->deadline.is_over()) return cause.rarity < finding->rarity && !session_->has_failed();
  if (finding::is_better_evidence(cause.rarity, shrunk.edits.size(), cause.oddity, *finding)) return true;
  return cause.is_one_place && located(cause) == nullptr && !has_all_places(*finding);
}

/// A place has dozens of commoner forms, and nearly all pass. Starting an interpreter for each would take far longer
/// than asking the one that runs.
bool Diagnosis::may_fail_alone(const Case& form, const Verdict& verdict) const {
  const target::Traits& traits = session_->workers.traits();
  if (traits.most_batched <= 1 || form.sequence || verdict.is_death || session_->confirmer.is_intermittent(verdict))
    return true;
  return !session_->deadline.is_over() && session_->runner.run(form.origin->baseline, form.trial(), 0).failed();
}

/// A smaller case that times out may only be slow, so those stay as they are.
Case Diagnosis::commonest_form(Case shrunk, const Verdict& verdict, const CaseFails& fails,
                               VerdictCache& verdicts) const {
  const IdentifiedCause cause = identify(shrunk, verdict);
  const Finding* const finding = known(cause);
  if (cause.rarity != Rarity::extreme || (finding != nullptr && finding->rarity != Rarity::extreme) ||
      verdict.outcome == Outcome::hung || verdict.outcome == Outcome::slow)
    return shrunk;
  for (const CaseId& id : shrunk.source().commoner_forms(shrunk)) {
    Case form = shrunk.with_form(id.source->expand(id));
    if (identify(form, verdict).id == cause.id && may_fail_alone(form, verdict) && fails(form) &&
        identify(form, verdicts.verdict_of(form)).id == cause.id)
      return form;
  }
  return shrunk;
}

Finding* Diagnosis::diagnose_hint(Case shown, oracle::Hint hint) {
  shown.expectation.hint = hint;
  VerdictCache verdicts(session_->confirmer);
  Verdict verdict = verdicts.verdict_of(shown);
  if (hint_of(verdict.outcome) != hint) return nullptr;
  // Each try of a slow case costs seconds.
  const shrink::Budget budget(hint == oracle::Hint::slow ? tries_to_shrink_a_slow_case : tries_to_shrink);
  return diagnose(std::move(shown), std::move(verdict), verdicts, budget).finding;
}

Finding* Diagnosis::diagnose_slow(const Case& shown, const std::string& detail) {
  Finding* const finding = diagnose_hint(shown, oracle::Hint::slow);
  if (finding != nullptr && finding->input == shown.trial().input) finding->verdict.detail = detail;
  return finding;
}

SizeExplanation Diagnosis::explain_by_size(const Case& large, const Verdict& timeout) {
  using Kind = SizeExplanation::Kind;
  if (std::ranges::count(endless_, large.id) > 0) return {};
  if (was_only_slow(large.id)) return {Kind::passed};
  LargeCaseEnd end = end_of_large_case(*session_, large, timeout);
  if (end.kind == LargeCaseEnd::Kind::none) {
    endless_.push_back(large.id);
    return {};
  }
  if (end.kind == LargeCaseEnd::Kind::in_time && end.verdict.failed()) {
    note_only_slow(large.id);
    return {Kind::failure, std::move(end.verdict)};
  }
  const bool is_estimate = end.kind == LargeCaseEnd::Kind::estimated;
  std::string detail =
      oracle::describe_slowness(large.origin->baseline, (is_estimate ? timeout : end.verdict).replies.front());
  if (is_estimate) detail += "; that it would end is an estimate from smaller sizes";
  const bool is_known = known(identify(large, {.outcome = Outcome::slow})) != nullptr;
  const bool is_slow = (end.kind != LargeCaseEnd::Kind::in_time && is_known) || diagnose_slow(large, detail) != nullptr;
  account_for_timeout(large, timeout, is_slow);
  return {is_slow ? Kind::slow : Kind::passed};
}

void Diagnosis::account_for_timeout(const Case& timed_out, const Verdict& timeout, bool is_slow) {
  if (is_slow || !has_had_whole_timeout(*session_, timeout)) return note_only_slow(timed_out.id);
  if (!session_->flaky.shows(timeout)) session_->flaky.add(timed_out.origin->baseline, timed_out.trial(), timeout);
}

DiagnosisResult Diagnosis::diagnose(Case failing, Verdict verdict, VerdictCache& verdicts, shrink::Budget budget) {
  const Case manner{.expectation = failing.expectation, .sequence = failing.sequence};
  const std::string likely_id = identify(failing, verdict).id;
  bool has_changed = false;
  bool is_late = false;
  const bool stays_valid = is_valid_variation(session_->reader, failing);
  // Shrinking must not trade a fault for a failure that the program probably means.
  Rarity rarest_verdict = verdict.least_rarity();
  bool has_refused_rarer = false;
  const CaseFails fails = [&](Case simpler) {
    if (stays_valid && !is_valid_variation(session_->reader, simpler)) return false;
    // Only the shrunk case can tell whether a failure is an accepted one, so that is worth going over the time.
    is_late = is_late || (session_->deadline.is_over() && !session_->ledger.may_be_accepted(likely_id));
    if (is_late || !budget.spend()) return false;
    const Verdict own = verdicts.verdict_of(manner.with_form(std::move(simpler)));
    if (!own.same_failure(verdict)) return false;
    const bool is_rarer = own.least_rarity() > rarest_verdict;
    (is_rarer ? has_refused_rarer : has_changed) = true;
    return !is_rarer;
  };
  const Source& source = failing.source();
  Case shrunk = manner.with_form(source.shrink(std::move(failing), fails, budget));
  // Two such failures together only look like a fault.
  if (has_refused_rarer && shrunk.edits.size() > 1) {
    rarest_verdict = Rarity::extreme;
    shrunk = manner.with_form(source.shrink(std::move(shrunk), fails, budget));
  }
  const bool is_shrunk = !is_late || shrunk.edits.size() == 1;
  DiagnosisResult result{.shrunk = commonest_form(std::move(shrunk), verdict, fails, verdicts), .is_shrunk = is_shrunk};
  if (has_changed) result.verdict = verdicts.verdict_of(result.shrunk);
  if (!result.verdict.same_failure(verdict)) result.verdict = std::move(verdict);
  if (budget.is_cut_short()) return result;

  const IdentifiedCause cause = identify(result.shrunk, result.verdict);
  const bool was_intermittent = session_->confirmer.is_intermittent(result.verdict);
  result.is_recorded = is_worth_confirming(result.shrunk, cause);
  result.finding = result.is_recorded ? confirm_and_record(result, cause, verdicts) : known(cause);
  if (result.finding != nullptr) return result;
  verdicts.clear();
  // Simpler cases may have passed by luck.
  if (was_intermittent || !session_->confirmer.is_intermittent(result.verdict)) return result;
  return diagnose(std::move(result.shrunk), std::move(result.verdict), verdicts, std::move(budget));
}

Finding* Diagnosis::confirm_and_record(const DiagnosisResult& result, const IdentifiedCause& cause,
                                       VerdictCache& verdicts) {
  const Case& shrunk = result.shrunk;
  const Verdict& verdict = result.verdict;
  const Source& source = shrunk.source();
  const finding::FailOn level = session_->settings.fail_on;
  Finding finding{.id = cause.id,
                  .is_hint = shrunk.expectation.hint != oracle::Hint::none && level != finding::FailOn::hint,
                  .is_shrunk = result.is_shrunk,
                  .rarity = cause.rarity,
                  .edits = shrunk.edits.size(),
                  .oddity = cause.oddity};
  if (!cause.hung_with.empty()) finding.hung_with[cause.shape] = {cause.hung_with};
  source.describe(shrunk, verdict, finding);
  // Any other only adds a place, which is worth fewer runs.
  const bool is_evidence = session_->ledger.wants_evidence(finding);

  OriginReducer reducer(*session_, shrunk, verdict);
  const bool may_reduce = is_evidence && !shrunk.sequence;
  if (may_reduce && !shrunk.origin->additions.empty()) {
    finding.enrichment = reducer.drop_additions();
    Finding reduced;
    source.describe(reducer.reduced(), verdict, reduced);
    finding.changes = std::move(reduced.changes);
  }
  if (may_reduce && session_->settings.minimize && !cause.needs_all_members) {
    const std::uint64_t before = session_->workers.runs();
    reducer.drop_members();
    minimizing_runs_ += session_->workers.runs() - before;
  }

  const Case& evidence = reducer.reduced();
  finding.standing = standing_of(session_->reader, evidence);
  // Commoner evidence for a hang is worth one whole timeout, but not three.
  const bool is_thorough = is_evidence && (verdict.outcome != Outcome::hung || known(cause) == nullptr);
  if (session_->confirmer.confirm(finding, evidence.origin->baseline, evidence.trial(), verdict, is_thorough) !=
      Confirmer::Result::holds)
    return nullptr;
  const RunCase run = [&](const Case& other) {
    return verdicts.verdict_of(shrunk.sequence ? shrunk.with_form(other) : other);
  };
  // The details can make it commoner, and so decide whether the run fails.
  if (is_evidence && result.is_shrunk && !(session_->deadline.is_over() && fails_at(level, finding)))
    source.run_for_details(shrunk, verdict, run, finding);
  Finding& recorded = session_->record(std::move(finding));
  if (!shrunk.name.empty()) add_once(recorded.spellings, shrunk.name);
  located_[location_of(cause)] = &recorded;
  return &recorded;
}

bool Diagnosis::unless_unstable(const Origin& origin, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Untestable&) {
    if (origin.parent == nullptr) throw;
  }
  session_->confirmer.check_baseline(origin.parent->baseline);
  session_->note(formatted("the result is not stable for {}, so that was left out", origin.description));
  return false;
}

}  // namespace jostle::engine
