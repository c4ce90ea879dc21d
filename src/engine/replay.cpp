#include "engine/replay.hpp"

#include <algorithm>
#include <cmath>

#include "engine/fixtures/from_schema.hpp"
#include "engine/unique/unrepeatable.hpp"
#include "oracle/altered.hpp"

namespace jostle::engine {
namespace {

/// So many passes leave a chance below one in a million that it still fails half as often as it did.
unsigned passes_to_be_fixed(const Finding& saved) {
  constexpr double lowest_rate = 0.02;
  constexpr double chance_of_a_miss = 1e-6;
  const double rate =
      std::clamp(static_cast<double>(saved.reproduced) / std::max(saved.attempts, 1U), lowest_rate, 1.0) / 2;
  return static_cast<unsigned>(std::ceil(std::log(chance_of_a_miss) / std::log(1 - rate)));
}

bool holds_again(Session& session, const Finding& saved, const Baseline& baseline, const Verdict& failure) {
  Finding finding = saved;
  finding.is_flaky = false;
  if (!session.confirmer.confirm_as_it_is(finding, baseline, failure)) return false;
  session.record(std::move(finding));
  return true;
}

Verdict run_saved(Session& session, const Finding& saved, const Baseline& baseline, bool is_first) {
  const Trial trial = saved.trial();
  Verdict verdict = is_first ? session.runner.run_alone(baseline, trial) : session.runner.run_again(baseline, trial);
  if (verdict.outcome == Outcome::skipped) throw Untestable("the input or the output passes --max-bytes");
  // One pass has to do for an input that the server takes only once, unless the failure was rare.
  const bool needs_this_run = is_first || (saved.reproduced < saved.attempts && !session.workers.traits().is_server);
  if (needs_this_run && was_sent_before(session, baseline, trial, verdict)) throw unrepeatable();
  // A server may rightly take the input only once.
  if (!is_first && verdict.outcome != Outcome::crashed && verdict.failed())
    return session.confirmer.reproduce(baseline, trial);
  return verdict;
}

/// `unexplained` is the input's own failure, for as long as it is neither confirmed nor put down to chance.
void look_for_failure(Session& session, const Finding& saved, std::optional<Verdict>& unexplained) {
  check_against_schema(session, saved.baseline, saved.expectation);
  const bool is_compared = saved.expectation.same_result || saved.expectation.agreement;
  Baseline baseline = session.baselines.establish(saved.baseline, is_compared);
  if (saved.verdict.outcome == Outcome::altered) oracle::learn_echoes(baseline, session.reader);
  if (saved.verdict.outcome == Outcome::slow && baseline.reply.includes_start)
    session.baselines.is_taken_again(baseline);
  session.baselines.run_control(baseline);
  session.fixture_result().cases = 1;
  Confirmer& confirmer = session.confirmer;
  const Trial trial = saved.trial();
  for (unsigned run = 0; run < passes_to_be_fixed(saved) && !unexplained; ++run) {
    const Verdict verdict = run_saved(session, saved, baseline, run == 0);
    if (!verdict.failed() || (confirmer.is_random(verdict) && !verdict.same_failure(saved.verdict))) continue;
    unexplained = verdict;
    // It has passed before, so three repeats would not do.
    if (run > 0) confirmer.learn_rate(baseline, trial, verdict);
    if (holds_again(session, saved, baseline, verdict)) return unexplained.reset();
    if (run == 0) confirmer.learn_rate(baseline, trial, verdict);
    const bool is_relevant = verdict.outcome == Outcome::crashed || verdict.outcome == saved.verdict.outcome;
    if (confirmer.is_random(verdict) || !is_relevant) unexplained.reset();
  }
}

/// Leaves in the flaky list only the input's own failure. What the baseline does too is not this input's doing.
void keep_only_own_flaky(std::optional<Verdict> unexplained, Session& session, const Finding& saved) {
  const std::vector<Finding> all = session.flaky.take();
  // The input may have crashed while another failure of it was being repeated.
  const auto crash = std::ranges::find_if(all, [&](const Finding& flaky) {
    return flaky.verdict.outcome == Outcome::crashed && flaky.trial().input == saved.trial().input &&
           !session.confirmer.is_random(flaky.verdict);
  });
  if (!unexplained && crash != all.end() && session.ledger.empty()) unexplained = crash->verdict;
  if (!unexplained) return;
  const auto same =
      std::ranges::find_if(all, [&](const Finding& flaky) { return flaky.verdict.same_failure(*unexplained); });
  session.flaky.add({json::Input{saved.baseline}}, saved.trial(), *unexplained,
                    same == all.end() ? 1 : same->reproduced, same == all.end() ? 1 : same->attempts);
}

}  // namespace

void replay_finding(Session& session, const Finding& saved) {
  std::optional<Verdict> unexplained;
  try {
    look_for_failure(session, saved, unexplained);
  } catch (...) {
    if (unexplained && session.confirmer.is_random(*unexplained)) unexplained.reset();
    keep_only_own_flaky(unexplained, session, saved);
    throw;
  }
  keep_only_own_flaky(unexplained, session, saved);
}

}  // namespace jostle::engine
