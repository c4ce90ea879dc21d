#include "engine/replay.hpp"

#include <algorithm>
#include <cmath>

namespace jostle::engine {
namespace {

/// So many passes leave a chance below one in a million that it still fails half as often as it did.
unsigned passes_to_be_fixed(const Finding& saved) {
  const double rate = std::clamp((saved.reproduced + 0.0) / std::max(saved.attempts, 1U), 0.02, 1.0) / 2;
  return static_cast<unsigned>(std::ceil(std::log(1e-6) / std::log(1 - rate)));
}

bool holds_again(Session& session, const Finding& saved, const Baseline& baseline, const Verdict& failure) {
  Finding finding = saved;
  finding.is_flaky = false;
  Confirmer::Result result = Confirmer::Result::intermittent;
  while (result == Confirmer::Result::intermittent)
    result = session.confirmer.confirm(finding, baseline, saved.trial(), failure, true);
  if (result == Confirmer::Result::holds) session.record(std::move(finding));
  return result == Confirmer::Result::holds;
}

/// `unexplained` is the input's own failure, for as long as it is neither confirmed nor put down to chance.
void look_for_failure(Session& session, const Finding& saved, std::optional<Verdict>& unexplained) {
  const bool is_compared = saved.expectation.same_result || saved.expectation.agreement;
  const Baseline baseline = session.baselines.establish(saved.baseline, is_compared);
  session.baselines.run_control(baseline);
  session.fixture_result().cases = 1;
  Confirmer& confirmer = session.confirmer;
  const Trial trial = saved.trial();
  for (unsigned run = 0; run < passes_to_be_fixed(saved) && !unexplained; ++run) {
    Verdict verdict = run == 0 ? session.runner.run_alone(baseline, trial) : session.runner.run_again(baseline, trial);
    if (verdict.outcome == Outcome::skipped) throw Untestable("the input or the output passes --max-bytes");
    // A server may rightly take the input only once.
    if (run > 0 && verdict.outcome != Outcome::crashed && verdict.failed())
      verdict = confirmer.reproduce(baseline, trial);
    if (!verdict.failed() || (confirmer.is_random(verdict) && !verdict.same_failure(saved.verdict))) continue;
    unexplained = verdict;
    // It has passed before, so three repeats would not do.
    if (run > 0) confirmer.learn_rate(baseline, trial, verdict);
    if (holds_again(session, saved, baseline, verdict)) return unexplained.reset();
    if (run == 0) confirmer.learn_rate(baseline, trial, verdict);
    if (confirmer.is_random(verdict) || verdict.outcome != saved.verdict.outcome) unexplained.reset();
  }
}

/// What the baseline does too is not this input's doing.
void keep_only(const std::optional<Verdict>& unexplained, Session& session, const Finding& saved) {
  const std::vector<Finding> all = session.flaky.take();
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
    keep_only(unexplained, session, saved);
    throw;
  }
  keep_only(unexplained, session, saved);
}

}  // namespace jostle::engine
