#include "engine/diagnosis/vanished.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "engine/budgets.hpp"

namespace jostle::engine {
namespace {

constexpr std::ptrdiff_t most_sequence_searches = 3;
constexpr std::size_t messages_kept_with_a_death = 8;

}  // namespace

bool VanishedFailures::explain(const Failure& failure, const Examine& examine) {
  if (is_explained(failure.verdict)) {
    look_for_commoner_sequence(failure);
    return true;
  }
  const auto is_same = [&](const Verdict& other) { return other.same_failure(failure.verdict); };
  const bool may_search = !origin_->is_single_use && !session_->confirmer.is_random(failure.verdict) &&
                          std::ranges::count_if(searched_, is_same) < most_sequence_searches;
  if (!may_search)
    return is_among(excused_, failure.verdict) || explain_by_case(failure.sent.id, failure.verdict, examine);

  SequenceSearch search(*session_, *origin_, failure.verdict);
  Messages messages = search.reproduce(*history_, failure.sent);
  const Verdict verdict = search.failure();
  if (!is_same(verdict)) session_->flaky.forget_noted(failure.verdict);
  if (is_explained(verdict)) messages.clear();
  messages = search.reduce(std::move(messages));
  session_->workers.refresh(0);
  if (is_explained(verdict)) return true;
  searched_.push_back(failure.verdict);
  if (messages.size() == 1 && !messages.front().is_fixture()) {
    // A reused server may have remembered it.
    session_->runner.learn_that_server_keeps_state();
    return examine(messages.front().sent.id, verdict) || explain_by_case(messages.front().sent.id, verdict, examine);
  }
  // The crash is a finding, and the next run has only met what it left behind.
  if (messages.size() == 2 && messages.back().is_fixture() && crashes_by_itself(messages.front().sent)) {
    if (verdict.outcome == Outcome::rejected) excused_.push_back(verdict);
    return true;
  }
  if (const Finding* const finding = messages.size() > 1 ? record_sequence(search, messages, verdict) : nullptr) {
    const bool is_accepted = session_->ledger.find(finding->id) != finding;
    (is_accepted ? excused_ : explained_).push_back(verdict);
    if (!is_accepted) sequences_.push_back(finding);
    return true;
  }
  return explain_by_case(failure.sent.id, verdict, examine);
}

/// A sequence that is extreme or below `--fail-on` must not hide that a commoner case, sent just before, does the same.
void VanishedFailures::look_for_commoner_sequence(const Failure& failure) {
  Rarity known = Rarity::extreme;
  for (const Finding* const finding : sequences_) {
    if (!finding->verdict.same_failure(failure.verdict)) continue;
    known = std::min(known, finding->rarity.value_or(Rarity::everyday));
    if (known != Rarity::extreme && fails_at(session_->settings.fail_on, *finding)) return;
  }
  std::vector<Sent> suspects = history_->beside(failure.sent, session_->workers.jobs());
  if (suspects.empty()) {
    const std::vector<Sent> earlier = history_->before(failure.sent);
    if (!earlier.empty()) suspects = {earlier.back()};
  }
  History commoner(session_->workers.traits(), 1);
  for (const Sent& sent : suspects) {
    if (diagnosis_->identify(sent.id.source->expand(sent.id), failure.verdict).rarity < known) commoner.remember(sent);
  }
  if (commoner.cases().empty()) return;
  SequenceSearch search(*session_, *origin_, failure.verdict);
  const Messages messages = search.reduce(search.reproduce(commoner, failure.sent));
  session_->workers.refresh(0);
  const Finding* const finding = messages.size() > 1 ? record_sequence(search, messages, search.failure()) : nullptr;
  if (finding != nullptr && session_->ledger.find(finding->id) == finding) sequences_.push_back(finding);
}

/// On a long-lived program, a case that spoils later ones may itself have crashed only after another such case.
bool VanishedFailures::crashes_by_itself(const Sent& sent) {
  if (!sent.has_crashed || !session_->workers.traits().is_long_lived()) return sent.has_crashed;
  const Case suspect = sent.id.source->expand(sent.id);
  const Verdict alone = session_->runner.run_alone(suspect.origin->baseline, suspect.trial());
  session_->workers.refresh(0);
  return alone.outcome == Outcome::crashed;
}

bool VanishedFailures::explain_by_case(const CaseId& id, const Verdict& failure, const Examine& examine) {
  if (id.source == nullptr || failure.outcome != Outcome::crashed) return false;
  const Case suspect = id.source->expand(id);
  return session_->confirmer.learn_rate(suspect.origin->baseline, suspect.trial(), failure) && examine(id, failure);
}

Finding* VanishedFailures::record_sequence(const SequenceSearch& search, const Messages& messages,
                                           const Verdict& failure) {
  if (std::ranges::all_of(messages, &Message::is_fixture))
    return record_repeated_fixture(search.trial_of(messages), failure);
  Case blamed = search.blamed_case(messages);
  const Baseline& baseline = blamed.origin->baseline;
  if (failure.outcome == Outcome::rejected && failure.replies.front().ending == target::Ending::answered &&
      !baseline.again.same_result) {
    // A service may rightly refuse an order once another has taken the stock.
    Trial first = blamed.trial();
    first.input = first.before.back();
    first.before.pop_back();
    if (session_->runner.run_alone(baseline, first).accepted) {
      throw Untestable(
          "the server refuses the fixture once it has accepted another case, so later cases tested nothing; --reset "
          "can put its state back before each case",
          formatted("\n  the case: {}", shown_start(first.input.bytes)));
    }
  }
  VerdictCache verdicts(session_->confirmer);
  Finding* const finding =
      diagnosis_->diagnose(std::move(blamed), failure, verdicts, shrink::Budget(tries_to_shrink_a_sequence)).finding;
  if (finding != nullptr) session_->note_sighting(*finding);
  return finding;
}

/// No edit is to blame if any messages will do, as for a leak.
Finding* VanishedFailures::record_repeated_fixture(Trial trial, const Verdict& failure) {
  const std::size_t times = trial.before.size();
  if (failure.outcome != Outcome::crashed && failure.outcome != Outcome::hung) {
    throw Untestable(formatted("the program gives another result for the fixture once it has had it {}; {}",
                               counted(times, "time"), state_advice));
  }
  Finding finding{
      .id = session_->ledger.id_of(failure, formatted("fixture {} {}", failure.outcome.name, failure.signature())),
      .rarity = Rarity::everyday,
      .place = fixture_->place(json::root, 0)};
  if (session_->confirmer.confirm(finding, origin_->baseline, std::move(trial), failure, true) !=
      Confirmer::Result::holds)
    return nullptr;
  Finding& recorded = session_->record(std::move(finding));
  if (times == 1)
    throw Untestable("the program fails on the fixture as it is the second time, so the cases tested little");
  return &recorded;
}

Trial VanishedFailures::trial_of(const Failure& failure) const {
  Messages messages;
  if (failure.is_before) {
    const std::vector<Sent> earlier = history_->before(failure.sent);
    for (const Sent& sent : std::span(earlier).last(std::min(earlier.size(), messages_kept_with_a_death)))
      messages.push_back({sent});
  }
  if (messages.empty() || failure.sent.id.source != nullptr) messages.push_back({failure.sent});
  return SequenceSearch(*session_, *origin_, failure.verdict).trial_of(messages);
}

}  // namespace jostle::engine
