#include "engine/fixture_failure.hpp"

#include "oracle/judge.hpp"

namespace jostle::engine {

bool is_refusal(const Session& session, const Baseline& run) {
  return !oracle::judge(session.reader, run, {run.input}, {run.reply}).failed();
}

void expect_no_death(Session& session, const Baseline& run, const Baseline& good) {
  // A death before this run has no known cause. Asking for it has it listed as flaky.
  session.runner.death_before(run, {.replies = {run.reply}});
  // Another message shows a death sooner and more surely than a wait.
  const Verdict next = session.runner.run(good, {good.input}, 0);
  if (next.ends_process() || session.runner.death_before(run, next)) session.baselines.expect_survival(run);
  if (next.outcome == Outcome::hung) throw Untestable("the program hangs after it has answered the fixture as it is");
}

}  // namespace jostle::engine
