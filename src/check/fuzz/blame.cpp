#include "check/fuzz/blame.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/words.hpp"
#include "check/fuzz/describe.hpp"
#include "check/fuzz/hunt.hpp"
#include "check/fuzz/whittle.hpp"
#include "check/reducer.hpp"

namespace jostle::check {
namespace {

using mutate::Mutation;

constexpr double patience_for_doubts = 6;
constexpr std::size_t most_hangs_at_a_place = 12;
constexpr int most_idle_hunts = 4;
constexpr int most_whittlings = 12;
constexpr int runs_to_whittle = 400;
constexpr int runs_to_whittle_a_hang = 60;

json::TokenId token_of(const Case& failing) { return failing.count == 0 ? json::root : failing.room.front().token; }

/// Better evidence for a hang is not worth three more timeouts.
unsigned oddity_for(const Case& failing, const Verdict& verdict) {
  return verdict.outcome == Outcome::hung ? 0 : oddity_of(failing);
}

}  // namespace

std::string Blame::id_of(const Case& failing, const Verdict& verdict) const {
  return campaign_->ledger().id_of(cause_of(failing, verdict));
}

std::string Blame::shape_of(const Case& failing) const {
  return failing.count == 0 ? "" : fixture_->shape(token_of(failing));
}

/// The finding to which a failure at this shape belongs: the accepted one, or the other.
Finding* Blame::known(const std::string& id, const std::string& shape) const {
  Ledger& ledger = campaign_->ledger();
  return ledger.is_accepted(id, shape) ? ledger.find_accepted(id) : ledger.find(id);
}

/// Whether a finding is known that one of the mutations would belong to, if it failed like this by itself.
bool Blame::is_explained(const Case& stack, const Verdict& verdict) const {
  return std::ranges::any_of(stack.mutations(), [&](const Mutation& mutation) {
    const Case single = cases_->of({&mutation, 1});
    const std::string id = id_of(single, verdict);
    const bool could_be_it = verdict.outcome == Outcome::crashed || verdict.outcome == Outcome::hung ||
                             located_.contains({id, mutation.token}) || verdict.outcome == Outcome::disagreed;
    return could_be_it && known(id, shape_of(single)) != nullptr;
  });
}

Blame::News Blame::weigh(const Case& failing, const Verdict& verdict) const {
  if (failing.count > 1) return is_explained(failing, verdict) ? News::none : News::cause;
  // Other than a crash, a generated case shows its cause only when it has been whittled down.
  if (failing.count == 0 && !failing.is_whittled && verdict.outcome != Outcome::crashed &&
      verdict.outcome != Outcome::hung)
    return whittlings_ < most_whittlings ? News::cause : News::none;
  const std::string id = id_of(failing, verdict);
  const std::string shape = shape_of(failing);
  const Finding* const finding = known(id, shape);
  if (finding == nullptr) return News::cause;
  if (failing.count == 0)
    return std::ranges::count(campaign_->current().finding_ids, id) == 0 ? News::detail : News::none;
  if (finding->edits > 1 || oddity_for(failing, verdict) < finding->oddity) return News::cause;
  return located_.contains({id, token_of(failing)}) || has_all_places(*finding) ? News::detail : News::cause;
}

bool Blame::would_hang(const Case& untried) const {
  return !hangs_.empty() && std::ranges::any_of(untried.mutations(), [&](const Mutation& mutation) {
    const auto places = static_cast<std::size_t>(std::ranges::count(hangs_, mutation.mutagen, &Hang::first));
    const auto mutagens = static_cast<std::size_t>(std::ranges::count(hangs_, mutation.token, &Hang::second));
    // Alone, its other variants at the same place may still show something else.
    return places >= Ledger::most_places || mutagens >= most_hangs_at_a_place ||
           (untried.count > 1 && hangs_.contains({mutation.mutagen, mutation.token}));
  });
}

Verdict Blame::run_alone(const Case& trial) {
  return campaign_->examiner().examine_alone(*baseline_, trial.input, trial.expectation);
}

bool Blame::take(const Case& failing, const Verdict& verdict) {
  Examiner& examiner = campaign_->examiner();
  if (would_hang(failing)) return true;
  const bool is_hang = verdict.outcome == Outcome::hung;
  const bool is_known = weigh(failing, verdict) != News::cause;
  // What outlasts the short timeout may only be slow, and fail in its own way in the end.
  const bool is_doubtful =
      is_hang && failing.count == 1 && !hangs_.contains({failing.room.front().mutagen, token_of(failing)});
  if (is_known && !is_doubtful) {
    pursue(failing, verdict);
    return true;
  }
  Verdict alone = is_known
                      ? examiner.examine_patiently(*baseline_, failing.input, failing.expectation, patience_for_doubts)
                      : run_alone(failing);
  if (alone.outcome == Outcome::hung && !is_hang)
    alone = examiner.examine_patiently(*baseline_, failing.input, failing.expectation);
  if (alone.failed()) {
    pursue(failing, std::move(alone));
    return true;
  }
  // The other jobs, or the short timeout, can make a program seem to hang without its being at fault.
  return is_hang && (is_known || examiner.runner().jobs() > 1);
}

/// Returns whether the death comes again.
bool Blame::trace_death(const Verdict& death, std::span<const Ticket> earlier) {
  campaign_->examiner().expect_survival(*baseline_);
  const std::vector<Ticket> killers = hunt(campaign_->examiner(), *baseline_, *cases_, earlier);
  if (killers.empty()) return false;
  if (Case killer; killers.size() == 1 && cases_->render(killers.front(), killer)) {
    killer.expectation.survival = true;
    if (Verdict alone = run_alone(killer); alone.failed()) {
      pursue(std::move(killer), std::move(alone));
      return true;
    }
  }
  campaign_->record_untraced(death);
  return true;
}

void Blame::explain_vanished(const Verdict& verdict, std::span<const Ticket> earlier) {
  if (!earlier.empty()) {
    if (idle_hunts_ == most_idle_hunts) return campaign_->note("further deaths of the program were not looked into");
    const std::size_t places = located_.size();
    const bool is_traced = trace_death(verdict, earlier);
    if (located_.size() == places) ++idle_hunts_;
    if (is_traced) return;
  }
  if (campaign_->examiner().runner().jobs() > 1) return campaign_->use_one_job();
  campaign_->record_flaky(verdict, 1, 2);
}

void Blame::pursue(Case failing, Verdict verdict) {
  bool needs_runs = weigh(failing, verdict) == News::cause;
  if (needs_runs) {
    shrink(failing, verdict);
    // Mutations that are needed together have no one place to add to a finding.
    needs_runs = weigh(failing, verdict) == News::cause &&
                 (failing.count < 2 || campaign_->ledger().wants_evidence(draft(failing, verdict)));
  }
  if (needs_runs && !confirm(failing, verdict)) {
    // What was only slow may still fail in another way, now that it is given the time.
    if (verdict.outcome != Outcome::hung) return;
    verdict = run_alone(failing);
    if (verdict.failed() && verdict.outcome != Outcome::hung) pursue(std::move(failing), std::move(verdict));
    return;
  }
  if (Finding* const finding = known(id_of(failing, verdict), shape_of(failing))) credit(*finding, failing, verdict);
}

void Blame::shrink(Case& failing, Verdict& verdict) {
  const auto adopt = [&, lingers = failing.expectation.survival](Case trial) {
    trial.expectation.survival = lingers;
    Verdict result = run_alone(trial);
    if (!result.same_failure(verdict)) return false;
    failing = std::move(trial);
    verdict = std::move(result);
    return true;
  };
  if (failing.count == 0) {
    if (failing.is_whittled) return;
    const auto fails = [&](const std::string& text) {
      Case trial = failing;
      trial.input.bytes = text;
      return adopt(std::move(trial));
    };
    whittle(Case(failing), fails, verdict.outcome == Outcome::hung ? runs_to_whittle_a_hang : runs_to_whittle);
    failing.is_whittled = true;
    ++whittlings_;
    return;
  }
  // Dropping one can make another needless that was needed before.
  for (std::size_t i = 0; failing.count > 1 && i < failing.count;) {
    std::vector<Mutation> rest(failing.mutations().begin(), failing.mutations().end());
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i));
    i = adopt(cases_->of(rest)) ? 0 : i + 1;
  }
}

Finding Blame::draft(const Case& failing, const Verdict& verdict) const {
  Finding finding{.id = id_of(failing, verdict),
                  .family = family_of(failing),
                  .edits = std::max<std::size_t>(failing.count, 1),
                  .oddity = oddity_for(failing, verdict),
                  .expectation = failing.expectation};
  for (const Mutation& mutation : failing.mutations())
    finding.changes.push_back(describe_mutation(*document_, mutation));
  if (failing.count == 0) {
    finding.changes.push_back({.before = "(generated)",
                               .after = failing.input.bytes == " " ? "(a space)" : excerpt(failing.input.bytes, 0, 72),
                               .remark = counted(failing.input.bytes.size(), "byte")});
  } else {
    const json::TokenId token = token_of(failing);
    const bool has_own_offset = failing.validity == mutate::Validity::malformed && document_ == &fixture_->document();
    finding.place =
        fixture_->place(token, has_own_offset ? failing.room.front().span.begin : fixture_->document()[token].begin);
    if (failing.promise != nullptr && verdict.outcome == Outcome::not_rejected)
      finding.changes.front().remark = "against " + failing.promise->option();
  }
  return finding;
}

bool Blame::confirm(const Case& failing, const Verdict& verdict) {
  Finding finding = draft(failing, verdict);
  const bool is_evidence = campaign_->ledger().wants_evidence(finding);
  // Without the other members, a program may be right to accept what it had to refuse.
  const bool minimizes =
      is_evidence && campaign_->settings().minimize && failing.count > 0 && failing.promise == nullptr;
  bool holds = false;
  if (minimizes) {
    Subject subject(campaign_->examiner(), *document_, *baseline_, failing.expectation);
    const Culprit culprit{&subject, mutate::edits_of(*document_, failing.mutations()), verdict};
    Reducer reducer(campaign_->examiner(), culprit);
    reducer.drop_members();
    const Contrast& contrast = reducer.contrast();
    holds =
        campaign_->confirm(finding, reducer.baseline(), json::render(contrast.document, contrast.edits), verdict, true);
  } else {
    holds = campaign_->confirm(finding, *baseline_, failing.input, verdict, is_evidence);
  }
  if (!holds) return false;
  located_.emplace(finding.id, token_of(failing));
  Finding& recorded = campaign_->record(std::move(finding));
  if (failing.count == 1) add_once(recorded.spellings, failing.room.front().mutagen->name);
  return true;
}

void Blame::credit(Finding& finding, const Case& failing, const Verdict& verdict) {
  add_once(campaign_->current().finding_ids, finding.id);
  if (failing.count != 1) return;
  const Mutation& mutation = failing.room.front();
  if (!located_.contains({finding.id, mutation.token})) add_once(finding.more_among, shape_of(failing));
  if (verdict.outcome == Outcome::hung) {
    // It has not had the whole timeout, so it is not blamed.
    hangs_.emplace(mutation.mutagen, mutation.token);
  } else {
    add_once(finding.spellings, mutation.mutagen->name);
  }
}

}  // namespace jostle::check
