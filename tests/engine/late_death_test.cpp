// Streams and servers that die after they have answered.
#include <algorithm>
#include <csignal>

#include "engine/commands.hpp"

namespace jostle::engine {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Step answers_and_dies(double after) { return {answers("1").reply, Seconds(0.001), Seconds(after)}; }

using LateDeath = BothCommands;
INSTANTIATE_TEST_SUITE_P(Engine, LateDeath, both_commands);

TEST_P(LateDeath, IsBlamedOnItsCaseHoweverManyCameAfterIt) {
  for (const target::Traits traits : {stream, server}) {
    for (const double delay : {0.0, 0.002, 0.02, 0.2}) {
      const auto report =
          run(traits, [&](const Call& call) { return when(has_odd_price(call), answers_and_dies(delay)); });
      ASSERT_THAT(summary(report.findings), ElementsAre("crashed /price")) << delay;
      EXPECT_TRUE(report.findings[0].expectation.survival);
      EXPECT_EQ(report.findings[0].edits, 1U);
      EXPECT_THAT(report.flaky, IsEmpty()) << delay;
    }
  }
}

TEST_P(LateDeath, IsFoundAmongSeveralJobs) {
  settings.jobs = 4;
  const auto report = run(stream, [](const Call& call) { return when(has_odd_price(call), answers_and_dies(0)); });
  EXPECT_THAT(summary(report.findings), ElementsAre("crashed /price"));
  EXPECT_THAT(report.flaky, IsEmpty());
}

TEST_P(LateDeath, OfTheFixtureItselfIsBlamedOnNothing) {
  const auto report = run(stream, [](const Call&) { return answers_and_dies(0.1); });
  EXPECT_THAT(report.findings, IsEmpty());
  EXPECT_THAT(report.fixtures[0].problem, HasSubstr("dies soon after it has answered the fixture"));
}

TEST_P(LateDeath, ThatDoesNotComeAgainIsFlaky) {
  int runs = 0;
  const auto report = run(stream, [&](const Call&) { return when(++runs == 5, answers_and_dies(0)); });
  EXPECT_THAT(report.findings, IsEmpty());
  EXPECT_THAT(summary(report.flaky), ElementsAre("crashed"));
}

TEST_P(LateDeath, IsNotHiddenByADeathAtOnce) {
  const auto report = run(stream, [](const Call& call) -> std::optional<Step> {
    if (call.has("\t") || call.has("\"name\":null")) return dies_by(SIGSEGV);
    return when(has_odd_price(call), answers_and_dies(0));
  });
  ASSERT_EQ(report.findings.size(), 2U);
  EXPECT_THAT(summary(report.findings), Contains("crashed /price"));
}

TEST_P(LateDeath, ThatWasSeenIsFoundBesideAnotherWayToDie) {
  int first_signal = 0;
  const auto report = run(stream, [&](const Call& call) -> std::optional<Step> {
    if (!has_odd_price(call) && !call.has("\t") && !call.has(":-1,")) return std::nullopt;
    Step step{answers("1").reply, Seconds(0.001), Seconds(0.2), has_odd_price(call) ? SIGABRT : SIGBUS};
    if (first_signal == 0) first_signal = step.dies_of;
    return step;
  });
  const auto is_first = [&](const Finding& one) { return one.verdict.replies.at(0).code == first_signal; };
  EXPECT_TRUE(std::ranges::any_of(report.findings, is_first));
  EXPECT_GE(report.findings.size(), is_probe() ? 2U : 1U);
  EXPECT_THAT(report.flaky, IsEmpty());
}

}  // namespace

}  // namespace jostle::engine
