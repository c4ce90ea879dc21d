#include "engine/fixture_failure.hpp"

#include "base/format.hpp"
#include "oracle/judge.hpp"
#include "target/rpc.hpp"

namespace jostle::engine {

Baseline run_as_it_is(Session& session, std::string_view text) {
  if (!session.runner.reuses_server()) session.workers.refresh(0);
  Baseline run{json::Input{std::string(text)}, session.runner.send(text, "")};
  if (session.reader.is_success(run.reply)) run.result = session.reader.comparison().read(run.reply.output);
  return run;
}

bool is_refusal(const Session& session, const Baseline& run) {
  return !oracle::judge(session.reader, run, {run.input}, {run.reply}).failed();
}

bool is_usable(const Session& session, const Baseline& run) {
  const target::Reply& reply = run.reply;
  if (reply.code >= 300 || target::rpc_internal_error(reply.output)) return false;
  return reply.needs_no_output() || session.reader.comparison().baseline_problem(run.result).empty();
}

void expect_no_death(Session& session, const Baseline& run, const Baseline& good) {
  // A death before this run has no known cause. Asking for it has it listed as flaky.
  session.runner.death_before(run, {.replies = {run.reply}});
  // Another message shows a death sooner and more surely than a wait.
  const Verdict next = session.runner.run(good, {good.input}, 0);
  if (next.ends_process() || session.runner.death_before(run, next)) session.baselines.expect_survival(run);
  if (next.outcome == Outcome::hung) throw Untestable("the program hangs after it has answered the fixture as it is");
}

Untestable fails_as_it_is(const target::Reply& reply) {
  const bool is_late = reply.ending == target::Ending::timed_out;
  return Untestable(formatted("the program fails on the fixture as it is: {}{}", describe_ending(reply),
                              is_late ? "; raise --timeout if it needs longer" : ""),
                    own_words(reply));
}

std::string own_words(const target::Reply& reply) {
  std::string text;
  for (const std::string& line : last_lines(reply.errors.empty() ? reply.output : reply.errors, 5))
    text += formatted("\n  {}: {}", reply.errors.empty() ? "output" : "stderr", line);
  return text;
}

}  // namespace jostle::engine
