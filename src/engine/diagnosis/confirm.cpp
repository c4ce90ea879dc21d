#include "engine/diagnosis/confirm.hpp"

#include <algorithm>
#include <utility>

#include "engine/diagnosis/chance.hpp"

namespace jostle::engine {
namespace {

constexpr unsigned plain_repeats = 3;

/// If a crash does not come every time, an edit may seem to be needed because the case passed by luck without it.
constexpr unsigned repeats_for_several_edits = 12;

constexpr double odds_to_blame = 1e6;
constexpr double odds_to_suspect = 10;
constexpr unsigned repeats_for_those_odds = 25;

/// If crashes come independently, at whatever rate, the chance that one comes four more times on its input and in none
/// of so many other runs is below one in a million.
constexpr std::uint64_t runs_to_rule_out_chance = 70;

// So many passes in a row end the repeats. A crash of one run in ten nearly always gets through both.
constexpr unsigned passes_before_the_first = 50;
constexpr unsigned passes_between_two = 120;

constexpr std::ptrdiff_t most_searches_in_vain = 3;

/// Any stream that the cases do not draw from.
constexpr std::uint64_t coin_stream = 0xC01F11B5ULL << 32;

}  // namespace

Confirmer::Confirmer(Runner& runner, Baselines& baselines, FlakyList& flaky, const Deadline& deadline,
                     std::uint64_t seed)
    : runner_(&runner), baselines_(&baselines), flaky_(&flaky), deadline_(&deadline), coin_(seed, coin_stream) {}

/// Each kind of failure of a reused server is tried once on a fresh one.
Verdict Confirmer::run_alone(const Baseline& baseline, const Trial& trial) {
  Verdict verdict = runner_->run_alone(baseline, trial);
  const bool may_need_state = verdict.failed() && !trial.expectation.survival && trial.before.empty();
  if (!runner_->reuses_server() || !may_need_state || is_among(seen_fresh_, verdict) || is_intermittent(verdict))
    return verdict;
  runner_->refresh_for(trial.input);
  Verdict fresh = runner_->run_alone(baseline, trial);
  if (fresh.failed()) seen_fresh_.push_back(fresh);
  if (!fresh.failed() && verdict.outcome != Outcome::hung) runner_->learn_that_server_keeps_state();
  return fresh;
}

Verdict Confirmer::reproduce(const Baseline& baseline, const Trial& trial) {
  Verdict verdict = run_alone(baseline, trial);
  if (is_flaky_ && verdict.failed() && !is_intermittent(verdict)) verdict = run_alone(baseline, trial);
  for (unsigned tries = 1; tries < tries_ && !verdict.failed(); ++tries) {
    Verdict another = runner_->run_again(baseline, trial);
    if (is_intermittent(another)) verdict = std::move(another);
  }
  if (is_intermittent(verdict)) clear_after_failure(baseline);
  return verdict;
}

bool Confirmer::is_steady(const Baseline& baseline, bool agreement) {
  Trial trial = baseline.trial();
  trial.expectation.agreement = agreement;
  return !reproduce(baseline, trial).failed();
}

bool Confirmer::check_baseline(const Baseline& baseline, bool survival) {
  const bool holds = baselines_->holds(baseline, survival);
  if (!holds) is_flaky_ = true;
  return holds;
}

bool Confirmer::Repeats::add(const Verdict& repeat) {
  ++attempts;
  has_passed = has_passed || !repeat.failed();
  if (!repeat.same_failure(verdict)) return false;
  if (reproduced++ == 0) verdict = repeat;
  return true;
}

void Confirmer::repeat_in_turns(const Baseline& baseline, const Trial& trial, unsigned repeats, bool is_patient,
                                Repeats& result) {
  const Outcome outcome = result.verdict.outcome;
  const bool may_be_timeout = outcome == Outcome::hung || outcome == Outcome::disagreed;
  // Baseline, case, case, baseline: strict turns would fit a program that fails every second run. A server that
  // is reused gets the case first, which may fail only after the baseline.
  if (!runner_->reuses_server()) check_baseline(baseline, trial.expectation.survival);
  while (result.attempts < repeats) {
    const bool is_first = result.attempts == 0;
    if (!is_first && outcome == Outcome::hung && deadline_->is_over()) break;
    Verdict verdict = runner_->run_alone(baseline, trial, is_patient || is_first ? full_patience : 1);
    if (!is_first && !verdict.failed() && runner_->reuses_server()) {
      // It may only remember the first repeat.
      runner_->learn_that_server_keeps_state();
      continue;
    }
    result.was_slow = !result.add(verdict) && may_be_timeout && runner_->learn_slowness(baseline, verdict);
    if (result.was_slow || result.has_passed) return;
    if (!is_first) check_baseline(baseline, trial.expectation.survival);
  }
  result.holds = 2 * result.reproduced > result.attempts;
}

/// A crash may leave a lock behind, and a sanitizer reports a place only once.
void Confirmer::clear_after_failure(const Baseline& baseline) {
  if (!runner_->reuses_server()) runner_->begin_sequence(baseline);
}

void Confirmer::learn_that_baseline_fails(const Baseline& baseline, const Verdict& failure, bool survival) {
  is_flaky_ = true;
  if (!is_random(failure)) random_.push_back(failure);
  check_baseline(baseline, survival);
}

/// A failure that the baseline shows too must come every time. So must any but a crash: a busy machine or an unstable
/// output gives the others more often on some inputs than on others.
void Confirmer::repeat_at_random(const Baseline& baseline, const Trial& trial, double odds_needed, Repeats& result) {
  Trial control = baseline.trial();
  control.expectation.survival = trial.expectation.survival;
  const bool is_to_blame = odds_needed == odds_to_blame;
  Odds odds;
  result.holds = false;
  for (unsigned passes = 0; passes < (result.reproduced == 0 ? passes_before_the_first : passes_between_two);) {
    const bool is_case = coin_.below(2) == 0;
    const Verdict verdict = runner_->run_again(baseline, is_case ? trial : control);
    const bool is_same = is_case ? result.add(verdict) : verdict.same_failure(result.verdict);
    if (is_same) odds.add_failure(is_case);
    passes += is_case ? 1 : 0;
    if (is_case && is_same) {
      passes = 0;
      clear_after_failure(baseline);
    }
    if (!is_case && verdict.failed()) learn_that_baseline_fails(baseline, verdict, control.expectation.survival);
    const bool may_pass = odds.on_baseline() == 0 && (!is_to_blame || result.verdict.outcome == Outcome::crashed);
    if ((result.has_passed && !may_pass) || odds.are_unlikely_to_blame()) return;
    result.holds = odds.blame_case(odds_needed);
    if (result.holds) return;
  }
}

bool Confirmer::learn_rate(const Baseline& baseline, const Trial& trial, const Verdict& failure) {
  const auto is_same = [&](const Verdict& other) { return other.same_failure(failure); };
  if (is_intermittent(failure) || is_random(failure) ||
      std::ranges::count_if(sought_in_vain_, is_same) >= most_searches_in_vain)
    return false;
  Repeats result{failure};
  runner_->begin_sequence(baseline);
  repeat_at_random(baseline, trial, odds_to_suspect, result);
  if (!result.holds || is_random(failure) || failure.outcome != Outcome::crashed) {
    sought_in_vain_.push_back(failure);
    unreported_failures_ = result.reproduced;
    unreported_runs_ = result.attempts;
    return false;
  }
  intermittent_.push_back(failure);
  // A simpler case that has the crash then shows it nearly always, even if this rate is twice the true one.
  constexpr unsigned expected_crashes = 16;
  tries_ = std::max(tries_, expected_crashes * result.attempts / result.reproduced);
  return true;
}

Confirmer::Result Confirmer::confirm(Finding& finding, const Baseline& baseline, Trial trial, const Verdict& failure,
                                     bool is_evidence) {
  Repeats result{failure};
  if (is_evidence) runner_->refresh_for(trial.input);
  const bool is_rare = is_intermittent(failure);
  const unsigned repeats = finding.edits > 1 && finding.is_shrunk && failure.outcome == Outcome::crashed
                               ? repeats_for_several_edits
                               : plain_repeats;
  if (!is_rare) repeat_in_turns(baseline, trial, repeats, is_evidence, result);
  if (result.has_passed && result.reproduced == 0) runner_->learn_that_server_keeps_state();
  if (result.has_passed && failure.outcome == Outcome::crashed && learn_rate(baseline, trial, failure))
    return Result::intermittent;
  if (is_rare || (is_flaky_ && !result.has_passed && !result.was_slow))
    repeat_at_random(baseline, trial, odds_to_blame, result);
  if (!result.holds) {
    // The run that gave the failure counts too.
    if (!result.was_slow && trial.expectation.hint == oracle::Hint::none)
      record_flaky(baseline, std::move(trial), std::move(result.verdict), result.reproduced + 1, result.attempts + 1);
    return Result::vanished;
  }
  if (is_rare || !trial.before.empty()) flaky_->forget(failure);
  finding.reproduced = result.reproduced;
  finding.attempts = result.attempts;
  finding.set_evidence(baseline, std::move(trial), std::move(result.verdict));
  return Result::holds;
}

bool Confirmer::confirm_as_it_is(Finding& finding, const Baseline& baseline, const Verdict& failure) {
  Result result = Result::intermittent;
  while (result == Result::intermittent) result = confirm(finding, baseline, finding.trial(), failure, true);
  return result == Result::holds;
}

bool Confirmer::needs_more_repeats(const Finding& finding) const {
  return (is_flaky_ || is_intermittent(finding.verdict)) && finding.reproduced < repeats_for_those_odds;
}

void Confirmer::rule_out_chance(const Baseline& baseline) {
  while (!is_flaky_ && runner_->runs_without_crash() < runs_to_rule_out_chance && !deadline_->is_over()) {
    const Verdict verdict = runner_->run(baseline, {baseline.input}, 0);
    if (verdict.outcome == Outcome::crashed) record_flaky(baseline, baseline.trial(), verdict, 1, 1);
    if (verdict.failed()) return;
  }
}

void Confirmer::record_flaky(const Baseline& baseline, Trial trial, Verdict verdict, unsigned reproduced,
                             unsigned attempts) {
  is_flaky_ = true;
  if (!sought_in_vain_.empty() && sought_in_vain_.back().same_failure(verdict)) {
    reproduced += std::exchange(unreported_failures_, 0);
    attempts += std::exchange(unreported_runs_, 0);
  }
  flaky_->add(baseline, std::move(trial), std::move(verdict), reproduced, attempts);
}

}  // namespace jostle::engine
