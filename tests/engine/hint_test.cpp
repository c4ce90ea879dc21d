// What looks wrong but breaks no stated rule.
#include <csignal>

#include "engine/fuzzed.hpp"

namespace jostle::engine {
namespace {

using finding::Status;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

using Hints = Fuzzed;

Step taking(double seconds) { return {answers("1").reply, Seconds(seconds)}; }

std::optional<Step> takes_nan(const Call& call) { return when(call.has("NaN") || call.has("/* a */"), answers("2")); }

TEST_F(Hints, ASoundProgramGetsNone) {
  const auto report = run(sound);
  EXPECT_THAT(report.hints, IsEmpty());
  EXPECT_THAT(report.findings, IsEmpty());
}

TEST_F(Hints, MalformedTextThatIsAcceptedIsOneHintAndPasses) {
  const auto report = run(takes_nan);
  ASSERT_THAT(summary(report.hints), ElementsAre(StartsWith("lenient")));
  EXPECT_THAT(report.hints[0].spellings, testing::UnorderedElementsAre("nan", "comment"));
  EXPECT_EQ(report.hints[0].verdict.rule, "--must-reject malformed");
  EXPECT_EQ(report.hints[0].reproduced, 3U);
  EXPECT_EQ(report.status(), Status::passed);
  EXPECT_THAT(report.fixtures[0].finding_ids, IsEmpty());
}

TEST_F(Hints, ASecondDocumentIsLenientOnlyIfItIsIgnored) {
  const auto answering = [](const char* output) {
    return [output](const Call& call) { return when(call.bytes.ends_with("} {}"), answers(output)); };
  };
  EXPECT_THAT(summary(run(answering("1")).hints), ElementsAre("lenient "));
  EXPECT_THAT(run(answering("1 0")).hints, IsEmpty());
}

TEST_F(Hints, AtTheLevelHintTheyAreFindings) {
  settings.fail_on = finding::FailOn::hint;
  const auto report = run(takes_nan);
  EXPECT_THAT(summary(report.findings), ElementsAre(StartsWith("lenient")));
  EXPECT_THAT(report.hints, IsEmpty());
  EXPECT_EQ(report.status(), Status::failed);
}

TEST_F(Hints, OneThatDoesNotComeAgainIsDroppedAndMakesNothingFlaky) {
  int runs = 0;
  const auto report = run([&](const Call& call) { return when(call.has(":0,") && ++runs <= 2, taking(5)); });
  EXPECT_THAT(report.hints, IsEmpty());
  EXPECT_THAT(report.flaky, IsEmpty());
  EXPECT_THAT(report.notes, IsEmpty());
}

TEST_F(Hints, ASmallCaseThatTakesSecondsIsSlow) {
  const auto report = run([](const Call& call) { return when(call.has(R"("count":65536)"), taking(5)); });
  ASSERT_THAT(summary(report.hints), ElementsAre("slow /count"));
  EXPECT_EQ(report.hints[0].verdict.rule, "--timeout 1");
}

TEST_F(Hints, ACaseThatPassesTheTimeoutBecauseOfItsSizeIsSlowAndCostsLittle) {
  const auto report = run([](const Call& call) {
    const auto depth = static_cast<double>(depth_of(call));
    return when(depth > 10, taking(0.001 + (53 * depth * depth / 9000 / 9000)));
  });
  EXPECT_THAT(report.findings, IsEmpty());
  EXPECT_THAT(report.flaky, IsEmpty());
  ASSERT_THAT(summary(report.hints), ElementsAre(StartsWith("slow")));
  EXPECT_EQ(report.hints[0].rarity, Rarity::extreme);
  EXPECT_EQ(report.fixtures[0].tally.hung, 0U);
  EXPECT_LT(clock.now(), 3.5 * settings.setup.timeout);
}

TEST_F(Hints, ALargeCaseThatEndsSoonAfterTheTimeoutIsSlow) {
  const auto report = run([](const Call& call) { return when(call.bytes.size() > 60'000, taking(25)); });
  EXPECT_THAT(report.findings, IsEmpty());
  EXPECT_THAT(summary(report.hints), ElementsAre(StartsWith("slow")));
}

TEST_F(Hints, ALargeCaseThatNeverEndsHasHung) {
  settings.only = {"long-string"};
  const auto report = run([](const Call& call) {
    const std::size_t size = call.bytes.size();
    return when(size > 100, size > 0xFFFF ? hangs() : taking(static_cast<double>(size) / 1e5));
  });
  EXPECT_THAT(summary(report.findings), ElementsAre("hung /name"));
  EXPECT_THAT(report.hints, IsEmpty());
}

TEST_F(Hints, ASmallCaseThatEndsAfterTheTimeoutHasHung) {
  const auto report = run([](const Call& call) { return when(call.has(R"("count":65536)"), taking(25)); });
  EXPECT_THAT(summary(report.findings), ElementsAre("hung /count"));
}

TEST_F(Hints, ALargeCaseThatCrashesLateIsACrashAfterAnotherWasSlow) {
  const auto report = run([](const Call& call) -> std::optional<Step> {
    if (depth_of(call) == 150) return taking(20);
    return when(call.bytes.size() > 60'000 && depth_of(call) == 0, {dies_by(SIGSEGV).reply, Seconds(3)});
  });
  EXPECT_THAT(summary(report.findings), ElementsAre("crashed /name"));
}

TEST_F(Hints, TheyAreConfirmedWithinMaxTime) {
  settings.max_time = Seconds(100);
  settings.only = {"nan,classic"};
  const auto report = run(
      [](const Call& call) { return Step{call.has("not JSON") ? refuses().reply : answers("1").reply, Seconds(0.5)}; });
  EXPECT_THAT(summary(report.hints), ElementsAre(StartsWith("lenient")));
  EXPECT_LE(report.duration.count(), 101);
}

}  // namespace
}  // namespace jostle::engine
