#include "engine/confirm.hpp"

#include <algorithm>

#include "base/format.hpp"

namespace jostle::engine {

Verdict Confirmer::reproduce(const Baseline& baseline, const Trial& trial) {
  Verdict verdict = runner_->run_alone(baseline, trial);
  if (is_flaky_ && verdict.failed()) verdict = runner_->run_alone(baseline, trial);
  return verdict;
}

bool Confirmer::check_baseline(const Baseline& baseline, bool survival) {
  const bool holds = baselines_->holds(baseline, survival);
  if (!holds) is_flaky_ = true;
  return holds;
}

Confirmer::Repeats Confirmer::repeat(const Baseline& baseline, const Trial& trial, const Verdict& failure,
                                     bool is_patient) {
  Repeats result{failure};
  unsigned baseline_failures = 0;
  const bool may_be_timeout = failure.outcome == Outcome::hung || failure.outcome == Outcome::disagreed;
  while (result.attempts < repeats()) {
    // Baseline, case, case, baseline: strict turns would fit a program that fails every second run.
    const bool is_first = result.attempts == 0;
    if (is_first && !check_baseline(baseline, trial.expectation.survival)) ++baseline_failures;
    const Verdict verdict = runner_->run_alone(baseline, trial, is_patient || is_first ? full_patience : 1);
    ++result.attempts;
    result.was_slow = may_be_timeout && !verdict.same_failure(failure) && runner_->learn_slowness(baseline, verdict);
    if (result.was_slow || !verdict.failed()) return result;
    if (verdict.same_failure(failure) && result.reproduced++ == 0) result.verdict = verdict;
    if (!is_first && !check_baseline(baseline, trial.expectation.survival)) ++baseline_failures;
  }
  // A program that fails at random may also do so in place of the failure that we are confirming.
  result.holds = 2 * result.reproduced > result.attempts && 2 * baseline_failures < result.attempts;
  return result;
}

bool Confirmer::confirm(Finding& finding, const Baseline& baseline, Trial trial, const Verdict& failure,
                        bool is_patient) {
  Repeats result = repeat(baseline, trial, failure, is_patient);
  finding.reproduced += result.reproduced;
  finding.attempts += result.attempts;
  if (!result.holds) {
    if (!result.was_slow) record_flaky(std::move(result.verdict), finding.reproduced, finding.attempts);
    return false;
  }
  finding.expectation = trial.expectation;
  finding.baseline = baseline.input.bytes;
  finding.baseline_reply = baseline.reply;
  finding.input = std::move(trial.input);
  finding.verdict = std::move(result.verdict);
  return true;
}

void Confirmer::record_flaky(Verdict verdict, unsigned reproduced, unsigned attempts) {
  is_flaky_ = true;
  const std::string id = ledger_->id_of(formatted("flaky {}", verdict.outcome.name));
  auto known = std::ranges::find(flaky_, id, &Finding::id);
  if (known == flaky_.end()) known = flaky_.insert(known, {.id = id, .verdict = std::move(verdict)});
  known->reproduced += reproduced;
  known->attempts += attempts;
}

}  // namespace jostle::engine
