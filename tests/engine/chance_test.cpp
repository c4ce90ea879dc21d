// Crashes that come only some of the time, with or without a cause in the input.
#include "engine/diagnosis/chance.hpp"

#include <csignal>

#include "base/random.hpp"
#include "engine/commands.hpp"

namespace jostle::engine {
namespace {

using finding::Status;
using testing::ElementsAre;
using testing::IsEmpty;

using Chance = BothCommands;
INSTANTIATE_TEST_SUITE_P(Engine, Chance, both_commands);

TEST(Odds, OfAMillionTakeTwentyFiveFailuresOnTheCase) {
  Odds odds;
  for (int failures = 0; failures < 25; ++failures) {
    EXPECT_FALSE(odds.blame_case(1e6)) << failures;
    odds.add_failure(true);
  }
  EXPECT_TRUE(odds.blame_case(1e6));
}

TEST(Odds, ReachAHundredByChanceLessThanOnceInAHundredTimes) {
  constexpr int seeds = 20'000;
  int blamed = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    Random coin(seed);
    Odds odds;
    while (!odds.are_unlikely_to_blame() && !odds.blame_case(100)) odds.add_failure(coin.below(2) == 0);
    blamed += odds.blame_case(100) ? 1 : 0;
  }
  EXPECT_GT(blamed, 0);
  EXPECT_LT(blamed, seeds / 100);
}

TEST_P(Chance, ACrashThatDoesNotDependOnTheInputIsBlamedOnNoneAndNeverLost) {
  settings.max_cases = 12;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    Random random(seed);
    const std::uint64_t one_in = std::array<std::uint64_t, 5>{2, 3, 6, 20, 60}.at(seed % 5);
    const bool has_memory = seed % 3 == 0;
    settings.seed = seed;
    bool has_crashed = false;
    const auto report = run(has_memory ? stream : process, [&](const Call&) {
      const bool crashes = random.below(one_in) == 0;
      has_crashed = has_crashed || crashes;
      return when(crashes, dies_by(SIGSEGV));
    });
    EXPECT_THAT(summary(report.findings), IsEmpty()) << seed;
    if (report.status() == Status::passed) {
      EXPECT_EQ(report.flaky.empty(), !has_crashed) << seed;
    }
  }
}

TEST_P(Chance, ACrashEverySoManyRunsIsBlamedOnNoInput) {
  for (int period = 3; period < 60; ++period) {
    int runs = 0;
    const auto report = run(process, [&](const Call&) { return when(++runs % period == 0, dies_by(SIGSEGV)); });
    EXPECT_THAT(summary(report.findings), IsEmpty()) << period;
  }
}

TEST_P(Chance, ACrashThatOneInputGivesSomeOfTheTimeIsAFindingWithItsRate) {
  int seen = 0;
  for (std::uint64_t seed = 0; seed < 240; ++seed) {
    Random random(seed);
    const std::uint64_t one_in = 2 + (seed % 4);
    settings.seed = seed;
    bool has_crashed = false;
    const auto report = run(std::array{process, stream, server}.at(seed % 3), [&](const Call& call) {
      const bool crashes = has_odd_price(call) && random.below(one_in) == 0;
      has_crashed = has_crashed || crashes;
      return when(crashes, dies_by(SIGSEGV));
    });
    if (!has_crashed) continue;
    ++seen;
    ASSERT_THAT(summary(report.findings), ElementsAre("crashed /price")) << seed;
    const Finding& finding = report.findings[0];
    EXPECT_EQ(finding.edits, 1U) << seed;
    EXPECT_THAT(finding.before, IsEmpty()) << seed;
    if (finding.attempts == 3) continue;  // It has come five times in a row.
    EXPECT_NEAR(1.0 * finding.reproduced / finding.attempts, 1.0 / static_cast<double>(one_in), 0.3) << seed;
  }
  EXPECT_GT(seen, 50);
}

TEST_P(Chance, ReplayCallsItFixedOnlyWhenItIs) {
  const Finding saved =
      run(process, [](const Call& call) { return when(has_odd_price(call), dies_by(SIGSEGV)); }).findings.at(0);
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    Random random(seed);
    const auto half = [&](const Call& call) {
      return when(has_odd_price(call) && random.below(2) == 0, dies_by(SIGSEGV));
    };
    EXPECT_EQ(run_again(saved, process, half).status(), Status::failed) << seed;
    const auto at_random =
        run_again(saved, process, [&](const Call&) { return when(random.below(10) == 0, dies_by(SIGSEGV)); });
    EXPECT_THAT(summary(at_random.findings), IsEmpty()) << seed;
    EXPECT_THAT(summary(at_random.flaky), IsEmpty()) << seed;
  }
  EXPECT_EQ(run_again(saved, process, [](const Call&) { return std::nullopt; }).status(), Status::passed);
}

TEST_P(Chance, ReplayKeepsACrashThatIsNotTheSavedFailure) {
  const Finding saved =
      run(process, [](const Call& call) { return when(has_odd_price(call), hangs()); }).findings.at(0);
  int runs = 0;
  const auto report = run_again(
      saved, process, [&](const Call& call) { return when(has_odd_price(call) && ++runs == 4, dies_by(SIGSEGV)); });
  EXPECT_THAT(summary(report.flaky), testing::ElementsAre("crashed"));
}

TEST_P(Chance, EachCrashThatVanishesKeepsItsInputAndBothStreams) {
  std::vector<std::string> inputs;
  const auto report = run(process, [&](const Call& call) -> std::optional<Step> {
    if (call.bytes == order || inputs.size() == 2 || std::ranges::count(inputs, call.bytes) > 0) return std::nullopt;
    inputs.emplace_back(call.bytes);
    return Step{{target::Ending::signalled, inputs.size() == 1 ? SIGSEGV : SIGBUS, "half an answer", "last words"}};
  });
  ASSERT_EQ(report.flaky.size(), 2U);
  EXPECT_NE(report.flaky[0].id, report.flaky[1].id);
  for (const Finding& flaky : report.flaky) {
    EXPECT_THAT(inputs, testing::Contains(flaky.input.bytes));
    EXPECT_EQ(flaky.verdict.replies.at(0).output, "half an answer");
    EXPECT_EQ(flaky.verdict.replies.at(0).errors, "last words");
  }
}

}  // namespace

}  // namespace jostle::engine
