// Hangs, slow cases and --max-time.
#include <csignal>

#include "engine/commands.hpp"

namespace jostle::engine {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Time = BothCommands;
INSTANTIATE_TEST_SUITE_P(Engine, Time, both_commands);

TEST_P(Time, AHangIsConfirmedAtTheWholeTimeout) {
  const auto report = run(process, [](const Call& call) { return when(has_odd_price(call), hangs()); });
  ASSERT_THAT(summary(report.findings), ElementsAre("hung /price"));
  EXPECT_EQ(report.findings[0].reproduced, 3U);
  EXPECT_EQ(report.findings[0].verdict.replies[0].duration, settings.setup.timeout);
}

TEST_P(Time, FurtherHangsDoNotWaitForTheWholeTimeout) {
  settings.setup.timeout = Seconds(1000);
  const auto report = run(process, [](const Call& call) { return when(!call.has(":21.0"), hangs()); });
  EXPECT_THAT(summary(report.findings), testing::Contains(HasSubstr("hung")));
  // The first, three to confirm each finding, and one for each further place.
  EXPECT_LT(clock.now(), (1.5 + (5 * static_cast<double>(report.findings.size()))) * settings.setup.timeout);
}

TEST_P(Time, ASlowAnswerAfterAHangIsNotBlamed) {
  const auto is_slow = [](const Call& call) { return call.has(":3.0,") || call.has(":null,"); };
  int slow_runs = 0;
  const auto report = run(process, [&](const Call& call) -> std::optional<Step> {
    if (call.has(":21}") || (call.has(":-1}") && !is_slow(call))) return hangs();
    slow_runs += is_slow(call) ? 1 : 0;
    return when(is_slow(call), {answers("1").reply, Seconds(5)});
  });
  ASSERT_THAT(summary(report.findings), ElementsAre("hung /price"));
  EXPECT_THAT(report.findings[0].also_at, testing::IsEmpty());
  EXPECT_THAT(report.flaky, testing::IsEmpty());
  EXPECT_GT(slow_runs, 0);
}

TEST_P(Time, MaxTimeEndsTheExploring) {
  settings.max_time = Seconds(5.5);
  const auto report = run(process, [](const Call&) { return Step{answers("1").reply, Seconds(1)}; });
  EXPECT_EQ(report.status(), finding::Status::passed);
  // The baseline twice, the control, four cases, and the baseline again.
  EXPECT_EQ(report.runs, 8U);
  EXPECT_NEAR(report.duration.count(), 7, 0.01);
}

TEST_P(Time, MaxTimeBoundsShrinkingAndConfirmingAndWhatWasFoundIsReported) {
  settings.only.clear();
  settings.max_cases.reset();
  for (const double limit : {4.0, 9.0, 25.0, 60.0}) {
    settings.max_time = Seconds(limit);
    const auto report = run(process, [](const Call& call) {
      const int signal = call.bytes.size() % 2 == 0 ? SIGSEGV : SIGABRT;
      return Step{call.bytes == order ? answers("1").reply : dies_by(signal).reply, Seconds(0.5)};
    });
    EXPECT_EQ(report.status(), finding::Status::failed) << limit;
    EXPECT_LE(report.duration.count(), limit + settings.setup.timeout.count()) << limit;
  }
}

TEST_P(Time, AHangAtTheEndOfTheTimeIsConfirmedOnlyOnce) {
  settings.max_time = Seconds(1);
  const auto report = run(process, [](const Call& call) { return when(has_odd_price(call), hangs()); });
  ASSERT_THAT(summary(report.findings), testing::Contains(HasSubstr("hung")));
  EXPECT_EQ(report.findings[0].reproduced, 1U);
  EXPECT_LE(report.duration, 3 * settings.setup.timeout);
}

TEST_P(Time, AFailureThatThereIsNoTimeToConfirmDoesNotPass) {
  settings.max_time = Seconds(20);
  const auto report = run(process, [](const Call& call) {
    return Step{call.bytes == order ? answers("1").reply : dies_by(SIGSEGV).reply, Seconds(9)};
  });
  EXPECT_EQ(report.status(), finding::Status::not_tested);
  EXPECT_THAT(report.fixtures[0].problem, HasSubstr("--max-time"));
  EXPECT_THAT(summary(report.flaky), ElementsAre("crashed"));
  EXPECT_LE(report.duration, *settings.max_time + (3 * settings.setup.timeout));
}

TEST_P(Time, ARunWhoseTimeIsOverBeforeTheFirstCaseDoesNotPass) {
  settings.max_time = Seconds(1);
  const auto report = run(process, [](const Call&) { return Step{answers("1").reply, Seconds(1)}; });
  EXPECT_EQ(report.status(), finding::Status::not_tested);
  EXPECT_THAT(report.fixtures[0].problem, HasSubstr("--max-time"));
}

TEST_P(Time, AnInterruptionKeepsTheCountOfWhatRan) {
  os::Stop stop;
  settings.stop = &stop;
  int runs = 0;
  const auto report = run(process, [&](const Call&) {
    if (++runs == 4) stop.request();
    return std::nullopt;
  });
  EXPECT_EQ(report.status(), finding::Status::interrupted);
  EXPECT_EQ(report.fixtures[0].cases, 2U);
}

}  // namespace

}  // namespace jostle::engine
