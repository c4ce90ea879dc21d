#include "engine/as_it_is.hpp"

#include <utility>

#include "base/format.hpp"
#include "base/http_status.hpp"
#include "oracle/judge.hpp"
#include "schema/standing.hpp"

namespace jostle::engine {
namespace {

constexpr unsigned repeats_as_it_is = 3;

Baseline no_baseline_for(const std::string& bytes) {
  return {json::Input{bytes}, target::Reply{.ending = target::Ending::unsent}};
}

/// As `fuzz` has it, so that one crash is one finding with or without an edit.
std::string key_as_it_is(const Verdict& failure) {
  return formatted("fuzz {} {}{}", failure.outcome.name, failure.schema_rule.empty() ? "" : "schema ",
                   failure.signature());
}

/// The first reply may have had another request's log, so the repeats only have to agree with each other.
void confirm_without_baseline(Session& session, Finding finding, const Baseline& none, const Verdict& first) {
  const Trial trial{none.input};
  session.flaky.add(none, trial, first, 1, 1);
  session.workers.refresh(0);
  const Verdict failure = session.runner.run_alone(none, trial, full_patience);
  finding.reproduced = failure.outcome == first.outcome ? 1 : 0;
  for (finding.attempts = 1; finding.attempts < repeats_as_it_is; ++finding.attempts) {
    const Verdict again = session.runner.run_alone(none, trial, full_patience);
    finding.reproduced += again.failed() && again.same_failure(failure) ? 1 : 0;
  }
  session.workers.refresh(0);
  if (finding.reproduced < finding.attempts)
    return session.flaky.add(none, trial, first, finding.reproduced, finding.attempts);
  session.flaky.forget(first);
  if (finding.id.empty()) finding.id = session.ledger.id_of(failure, key_as_it_is(failure));
  finding.set_evidence(none, trial, failure);
  session.record(std::move(finding));
}

}  // namespace

void examine_as_it_is(Session& session, const Fixture& fixture, const std::string& bytes, target::Reply reply) {
  const Baseline none = no_baseline_for(bytes);
  const Verdict verdict = oracle::judge(session.reader, none, {none.input}, {std::move(reply)});
  finding::FixtureResult& result = session.fixture_result();
  ++result.cases;
  result.tally.accepted += verdict.accepted ? 1 : 0;
  if (!verdict.failed()) return;
  Finding finding{
      .rarity = Rarity::everyday, .place = fixture.place(json::root, 0), .operation = session.settings.setup.operation};
  if (const auto& schema = session.reader.schemas().input; schema && !bytes.empty()) {
    finding.standing = standing_of(*schema, bytes, bytes);
    if (finding.standing->kind != schema::Standing::Kind::valid) finding.rarity = Rarity::unusual;
  }
  confirm_without_baseline(session, std::move(finding), none, verdict);
}

void replay_as_it_is(Session& session, const Finding& saved) {
  const Baseline none = no_baseline_for(saved.input.bytes);
  const Verdict verdict = session.runner.run_alone(none, {none.input}, full_patience);
  if (verdict.outcome == Outcome::skipped) throw Untestable("the input or the output passes --max-bytes");
  const target::Reply& reply = verdict.replies.front();
  // Such a request has not got to the code that failed.
  if (!verdict.failed() && (reply.code == http_status::unauthorized || reply.code == http_status::forbidden))
    throw fails_as_it_is(reply);
  session.fixture_result().cases = 1;
  if (verdict.failed()) confirm_without_baseline(session, saved, none, verdict);
}

}  // namespace jostle::engine
