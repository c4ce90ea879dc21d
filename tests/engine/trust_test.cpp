// Programs that fail at random, drift, keep state or cannot run in parallel.
#include <algorithm>
#include <csignal>

#include "base/random.hpp"
#include "engine/commands.hpp"

namespace jostle::engine {
namespace {

using finding::Status;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Trust = BothCommands;
INSTANTIATE_TEST_SUITE_P(Engine, Trust, both_commands);

TEST_P(Trust, RandomCrashesAreSeenAndBlamedOnNothing) {
  int seen = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Random random(seed);
    int runs = 0;
    int crashes = 0;
    const auto report = run(process, [&](const Call&) {
      const bool crashes_now = ++runs > 2 && random.below(8) == 0;
      crashes += crashes_now ? 1 : 0;
      return when(crashes_now, dies_by(SIGSEGV));
    });
    EXPECT_THAT(report.findings, IsEmpty()) << seed;
    EXPECT_GT(report.fixtures[0].cases, 0U);
    EXPECT_EQ(testing::Value(report.notes, Contains(HasSubstr("at random"))), crashes > 0) << seed;
    seen += report.flaky.empty() ? 0 : 1;
  }
  EXPECT_GT(seen, 30);
}

TEST_P(Trust, ARealFaultOfAFlakyProgramHasToRepeatManyTimes) {
  int runs = 0;
  const auto report = run(process, [&](const Call& call) -> std::optional<Step> {
    if (has_odd_price(call)) return dies_by(SIGSEGV);
    return when(++runs == 4, dies_by(SIGBUS));
  });
  ASSERT_THAT(summary(report.findings), ElementsAre("crashed /price"));
  EXPECT_GE(report.findings[0].reproduced, 25U);
  EXPECT_THAT(summary(report.flaky), ElementsAre("crashed"));
}

TEST_P(Trust, AFindingThatStopsFailingOnceTheProgramProvesFlakyIsWithdrawn) {
  std::vector<std::string> events;
  settings.store.save = [&](finding::Finding&) { events.emplace_back("saved"); };
  settings.store.withdraw = [&](const finding::Finding&) { events.emplace_back("withdrawn"); };
  // The second fault fails while it is explored and run alone, and no longer when it is confirmed.
  int second_fault = 0;
  const auto report = run(process, [&](const Call& call) -> std::optional<Step> {
    if (has_odd_price(call) && events.empty()) return dies_by(SIGSEGV);
    const bool is_second = is_probe() ? call.has("\t") && events.empty() : !events.empty() && ++second_fault == 9;
    return when(is_second, dies_by(SIGBUS));
  });
  EXPECT_THAT(report.findings, IsEmpty());
  EXPECT_THAT(events, testing::AllOf(Contains("saved"), Contains("withdrawn")));
  EXPECT_THAT(report.fixtures[0].finding_ids, IsEmpty());
}

TEST_P(Trust, AProgramThatBreaksForGoodIsNotTested) {
  int runs = 0;
  const auto report = run(process, [&](const Call&) { return when(++runs > 4, dies_by(SIGSEGV)); });
  EXPECT_THAT(report.findings, IsEmpty());
  EXPECT_THAT(report.fixtures[0].problem, HasSubstr("changed during the run"));
  EXPECT_THAT(summary(report.flaky), ElementsAre("crashed"));
}

TEST_P(Trust, AFailureBesideAnotherJobLeadsToOneJobAndEachCaseCountsOnce) {
  const std::uint64_t cases = run(process, [](const Call&) { return std::nullopt; }).fixtures[0].cases;
  settings.jobs = 2;
  overlaps = true;
  const auto report = run(process, [](const Call& call) { return when(call.has_company, dies_by(SIGSEGV)); });
  EXPECT_EQ(report.status(), Status::passed);
  EXPECT_THAT(report.notes, Contains(HasSubstr("not safe to run in parallel")));
  EXPECT_EQ(report.fixtures[0].cases, cases);
  ASSERT_THAT(summary(report.flaky), ElementsAre("crashed"));
  EXPECT_NE(report.flaky[0].input.bytes, "");
}

TEST_P(Trust, AFaultIsStillFoundAfterAFailureBesideAnotherJob) {
  settings.jobs = 2;
  overlaps = true;
  const auto report =
      run(process, [](const Call& call) { return when(call.has_company || has_odd_price(call), dies_by(SIGSEGV)); });
  EXPECT_THAT(summary(report.findings), ElementsAre("crashed /price"));
}

TEST_P(Trust, AFaultIsNotLostWhenThereIsNoTimeToRunTheCasesAgain) {
  settings.jobs = 2;
  settings.max_time = Seconds(5);
  overlaps = true;
  // Of the two cases that meet and use up the time, one fails only then, and the other always.
  for (const bool is_first_real : {true, false}) {
    std::vector<std::string> met;
    const auto report = run(process, [&](const Call& call) -> std::optional<Step> {
      if (call.has_company) met.emplace_back(call.bytes);
      if (call.has_company) return Step{dies_by(SIGSEGV).reply, Seconds(6)};
      return when(!met.empty() && call.bytes == (is_first_real ? std::ranges::min(met) : std::ranges::max(met)),
                  dies_by(SIGSEGV));
    });
    EXPECT_EQ(report.status(), Status::failed) << is_first_real;
  }
}

TEST_P(Trust, FindingsAreTheSameForAnyNumberOfJobs) {
  const auto evidence = [&](unsigned jobs) {
    settings.jobs = jobs;
    std::vector<std::string> found;
    const auto fault = [](const Call& call) { return when(!call.has(":21.0") || call.has("\t"), dies_by(SIGSEGV)); };
    for (const finding::Finding& one : run(process, fault).findings) found.push_back(one.id + one.input.bytes);
    return found;
  };
  const std::vector<std::string> alone = evidence(1);
  EXPECT_THAT(alone, testing::Not(IsEmpty()));
  for (int round = 0; round < 10; ++round) EXPECT_EQ(evidence(4), alone);
}

using Probe = BothCommands;
INSTANTIATE_TEST_SUITE_P(Engine, Probe, testing::Values("probe"));

TEST_P(Probe, AStreamThatTakesTheFixtureOnceGetsAProcessForEachCase) {
  const auto report = run(
      stream, [](const Call& call) { return when(!call.earlier.empty(), answers(R"({"jsonrpc":"2.0","error":{}})")); });
  EXPECT_EQ(report.status(), Status::passed);
  EXPECT_GT(report.fixtures[0].cases, 0U);
  EXPECT_THAT(report.notes, ElementsAre(HasSubstr("started again for each case")));
}

TEST_P(Probe, ALateDeathOfSuchAStreamIsTracedToItsCase) {
  const auto report = run(stream, [](const Call& call) -> std::optional<Step> {
    if (!call.earlier.empty()) return answers(R"({"jsonrpc":"2.0","error":{}})");
    return when(!call.has(":21.0}") && !call.has("\t") && call.has("\"tea\",\"count"),
                {answers("1").reply, Seconds(0.001), Seconds(0.1)});
  });
  EXPECT_THAT(summary(report.findings), ElementsAre("crashed /price"));
}

TEST_P(Probe, AServerThatCountsItsRequestsIsNotTested) {
  const auto report = run(server, [](const Call& call) { return answers(std::to_string(1 + call.earlier.size())); });
  EXPECT_THAT(report.fixtures[0].problem, HasSubstr("gets the same input again"));
}

}  // namespace

}  // namespace jostle::engine
