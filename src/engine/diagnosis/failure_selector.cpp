#include "engine/diagnosis/failure_selector.hpp"

#include <algorithm>

#include "engine/budgets.hpp"
#include "engine/diagnosis/slow_by_size.hpp"
#include "oracle/slow.hpp"

namespace jostle::engine {
namespace {

constexpr double patience_for_a_known_hang = 6;
constexpr unsigned most_slow_cases = 3;

bool is_grouped_by_input(const Verdict& verdict) {
  return traits_of(verdict.outcome).grouping == oracle::Grouping::by_input && verdict.signature().empty();
}

}  // namespace

/// Whether a finding is known that one of the parts would belong to, if it failed like this by itself.
bool FailureSelector::is_explained(const CaseId& combined, const Verdict& verdict) const {
  // Programs that disagree on a kind of value do so wherever it stands.
  const bool needs_same_site = is_grouped_by_input(verdict) && verdict.outcome != Outcome::disagreed;
  return std::ranges::any_of(combined.split(), [&](const CaseId& part) {
    const IdentifiedCause cause = diagnosis_->identify(part.source->expand(part), verdict);
    // A case with a part that is known to hang is left out, so this hang may be a new one.
    if (verdict.outcome == Outcome::hung && cause.is_accepted) return false;
    return (!needs_same_site || diagnosis_->located(cause) != nullptr) && diagnosis_->known(cause) != nullptr;
  });
}

Need FailureSelector::need_of(const Case& failing, const Verdict& verdict) const {
  const IdentifiedCause cause = diagnosis_->identify(failing, verdict);
  if (failing.id.has_several_parts()) {
    const Finding* const finding = diagnosis_->known(cause);
    const bool is_commoner = verdict.outcome == Outcome::hung ? is_commoner_than_tolerated_hang(cause)
                                                              : finding != nullptr && cause.rarity < finding->rarity;
    return is_commoner || !is_explained(failing.id, verdict) ? Need::diagnosis : Need::nothing;
  }
  if (cause.site) return diagnosis_->is_worth_confirming(failing, cause) ? Need::diagnosis : Need::mention;
  // What kind of input it is shows only when it has been shrunk.
  if (is_grouped_by_input(verdict)) return shrunk_texts_ < most_shrunk_texts ? Need::diagnosis : Need::nothing;
  if (diagnosis_->known(cause) == nullptr) return Need::diagnosis;
  return std::ranges::count(session_->fixture_result().finding_ids, cause.id) == 0 ? Need::mention : Need::nothing;
}

std::optional<FailureSelector::Hang> FailureSelector::as_hang(const Case& some) {
  if (some.name.empty()) return std::nullopt;
  const std::optional<Site> site = some.source().cause_of(some, {.outcome = Outcome::hung}).site;
  return site ? std::optional(Hang{some.name, site->token}) : std::nullopt;
}

/// A hang below --fail-on must not stand in for one that could fail the run.
bool FailureSelector::is_commoner_than_tolerated_hang(const IdentifiedCause& hang) const {
  const Finding* const finding = diagnosis_->known(hang);
  return finding != nullptr && hang.rarity < finding->rarity && !fails_at(session_->settings.fail_on, *finding) &&
         !hang.is_accepted;
}

bool FailureSelector::is_like_hangs(const Case& untried) const {
  if (is_commoner_than_tolerated_hang(diagnosis_->identify(untried, {.outcome = Outcome::hung}))) return false;
  return std::ranges::any_of(untried.id.split(), [&](const CaseId& part) {
    const Case single = part.source->expand(part);
    if (slow_names_.contains(single.name) && part.source->resized(single, 0)) return true;
    const std::optional<Hang> hang = as_hang(single);
    if (!hang) return false;
    const auto places = static_cast<std::size_t>(std::ranges::count(hangs_, hang->first, &Hang::first));
    const auto names = static_cast<std::size_t>(std::ranges::count(hangs_, hang->second, &Hang::second));
    // Hangs that the user has accepted say nothing about another place or mutagen.
    if ((places >= finding::Ledger::most_places || names >= finding::Ledger::most_hanging_mutagens) &&
        diagnosis_->known(diagnosis_->identify(single, {.outcome = Outcome::hung})) != nullptr)
      return true;
    // Alone, its other variants at the same place may still show something else.
    return untried.id.has_several_parts() && hangs_.contains(*hang);
  });
}

Verdict FailureSelector::run_alone(const Case& some) {
  return session_->confirmer.reproduce(some.origin->baseline, some.trial());
}

Verdict FailureSelector::run_patiently(const Case& some, double patience) {
  Verdict verdict = session_->runner.run_alone(some.origin->baseline, some.trial(), patience);
  session_->runner.learn_slowness(some.origin->baseline, verdict);
  return verdict;
}

void FailureSelector::note_slow(const CaseId& id) {
  const Case slow = id.source->expand(id);
  if (!slow.name.empty() && ++slow_cases_[slow.name] == most_slow_cases) slow_names_.insert(slow.name);
}

bool FailureSelector::examine(const Case& failing, const Verdict& verdict) {
  if (would_hang(failing.id) && verdict.outcome == Outcome::hung) {
    if (slow_names_.contains(failing.name)) diagnosis_->note_only_slow(failing.id);
    return true;
  }
  const bool is_hang = verdict.outcome == Outcome::hung;
  const bool is_known = need_of(failing, verdict) != Need::diagnosis;
  if (is_hang && !is_known && explain_by_size(failing, verdict)) return true;
  // What outlasts the short timeout may only be slow, and fail in its own way in the end.
  const std::optional<Hang> hang = is_hang ? as_hang(failing) : std::nullopt;
  if (is_known && (!hang || hangs_.contains(*hang) || session_->deadline.is_over())) {
    add_to_finding(failing, verdict, false);
    return true;
  }
  Verdict alone = is_known ? run_patiently(failing, patience_for_a_known_hang) : run_alone(failing);
  if (alone.outcome == Outcome::hung && !is_hang) alone = run_patiently(failing, full_patience);
  const bool has_had_whole = is_hang && has_had_whole_timeout(*session_, verdict);
  if (alone.failed()) {
    diagnose_if_new(failing, has_had_whole && alone.outcome == Outcome::hung ? verdict : alone);
    return true;
  }
  if (!is_hang || !is_known) return false;
  // The short timeout can make a program seem to hang without its being at fault.
  diagnosis_->account_for_timeout(failing, verdict, has_had_whole && is_slow(failing, alone));
  return true;
}

/// Returns true if the case only takes long because it is large. It is then dealt with, whatever it comes to.
bool FailureSelector::explain_by_size(const Case& failing, const Verdict& timeout) {
  using Kind = SizeExplanation::Kind;
  const SizeExplanation size = diagnosis_->explain_by_size(failing, timeout);
  if (size.kind == Kind::slow && !failing.name.empty()) slow_names_.insert(failing.name);
  if (size.kind == Kind::failure) diagnose_if_new(failing, size.failure);
  return size.kind != Kind::none;
}

std::optional<Verdict> FailureSelector::examine_killer(const CaseId& id) {
  Case killer = id.source->expand(id);
  killer.expectation.survival = true;
  Verdict alone = run_alone(killer);
  if (!alone.failed()) return std::nullopt;
  diagnose_if_new(killer, alone);
  return alone;
}

/// For a case that has failed alone.
void FailureSelector::diagnose_if_new(const Case& failing, const Verdict& verdict) {
  if (need_of(failing, verdict) != Need::diagnosis) return add_to_finding(failing, verdict, true);
  if (!failing.source().cause_of(failing, verdict).site) ++shrunk_texts_;
  const bool is_hang = verdict.outcome == Outcome::hung;
  VerdictCache verdicts(session_->confirmer);
  const DiagnosisResult result = diagnosis_->diagnose(
      failing, verdict, verdicts, shrink::Budget(is_hang ? tries_to_shrink_a_hang : tries_to_shrink));
  if (result.finding != nullptr) return add_to_finding(result.shrunk, result.verdict, true);
  if (is_hang) examine_unconfirmed_hang(failing, verdict, result.shrunk);
}

void FailureSelector::examine_unconfirmed_hang(const Case& failing, const Verdict& timeout, const Case& shrunk) {
  // What was only slow may still fail in another way, now that it is given the time.
  const Verdict alone = run_alone(shrunk);
  if (alone.outcome == Outcome::hung) {
    if (has_had_whole_timeout(*session_, timeout)) diagnosis_->account_for_timeout(failing, timeout, false);
    return;
  }
  if (alone.failed()) {
    diagnosis_->note_only_slow(shrunk.id);
    return diagnose_if_new(shrunk, alone);
  }
  const bool is_asked = has_had_whole_timeout(*session_, timeout) ||
                        diagnosis_->known(diagnosis_->identify(shrunk, {.outcome = Outcome::slow})) == nullptr;
  diagnosis_->account_for_timeout(failing, timeout, is_asked && is_slow(shrunk, alone));
}

/// For a case that has timed out and then passed. It records the hint.
bool FailureSelector::is_slow(const Case& ended, const Verdict& pass) {
  if (pass.replies.empty() || pass.replies.front().ending == target::Ending::silent) return false;
  const std::string detail = oracle::describe_slowness(ended.origin->baseline, pass.replies.front());
  return diagnosis_->diagnose_slow(ended, detail) != nullptr;
}

void FailureSelector::add_to_finding(const Case& failing, const Verdict& verdict, bool has_run_alone) {
  const IdentifiedCause cause = diagnosis_->identify(failing, verdict);
  Finding* const finding = diagnosis_->known(cause);
  if (finding == nullptr) return;
  session_->note_sighting(*finding);
  // A case that fails on a spoilt program may have no part in that.
  if (failing.name.empty() || !cause.site || !finding->before.empty()) return;
  if (diagnosis_->located(cause) == nullptr) add_once(finding->more_among, cause.shape);
  if (verdict.outcome == Outcome::hung) {
    // It has not had the whole timeout, so it is not blamed.
    hangs_.emplace(failing.name, cause.site->token);
    add_once(finding->hung_with[cause.shape], failing.name);
  } else if (std::ranges::count(finding->spellings, failing.name) == 0 &&
             (has_run_alone || fails_by_itself(failing, verdict))) {
    finding->spellings.emplace_back(failing.name);
  }
}

/// In a process of its own, a steady program has shown that already. Otherwise the cause may be another case, or
/// chance.
bool FailureSelector::fails_by_itself(const Case& failing, const Verdict& verdict) {
  const Confirmer& confirmer = session_->confirmer;
  const bool is_in_doubt = confirmer.is_flaky() || session_->has_failed_in_parallel ||
                           (session_->workers.traits().is_long_lived() && verdict.is_death);
  if (!is_in_doubt) return true;
  return !session_->deadline.is_over() && !confirmer.is_random(verdict) && run_alone(failing).same_failure(verdict);
}

}  // namespace jostle::engine
