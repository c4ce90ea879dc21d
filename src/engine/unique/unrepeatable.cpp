#include "engine/unique/unrepeatable.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace jostle::engine {

bool was_sent_before(const Session& session, const Baseline& baseline, const Trial& trial, const Verdict& verdict) {
  const UniqueMembers& members = session.runner.unique_members();
  if (verdict.replies.empty() || !members.is_duplicate(verdict.replies.front())) return false;
  // The case may have brought a value of its own, as in a second member of the same name.
  return members.are_changed_in(trial.input.bytes, baseline.input.bytes) ||
         (!verdict.failed() && members.is_surely_duplicate(verdict.replies.front()));
}

Untestable unrepeatable() {
  return Untestable(
      "an input that failed cannot be tried again, since the server now refuses its value as a duplicate; --reset can "
      "put the server's state back before each case");
}

bool keep_if_unrepeatable(Session& session, const Baseline& baseline, const Trial& trial, const Verdict& failure) {
  if (!session.runner.unique_members().are_changed_in(trial.input.bytes, baseline.input.bytes) ||
      !was_sent_before(session, baseline, trial, session.runner.run_alone(baseline, trial)))
    return false;
  session.flaky.add(baseline, trial, failure, 1, 1);
  finding::FixtureResult& result = session.fixture_result();
  result.problem = result.problem_without_values = formatted("{}: {}", visible(result.name), unrepeatable().what());
  return true;
}

}  // namespace jostle::engine
