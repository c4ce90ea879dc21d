// What looks wrong but breaks no stated rule.
#include <csignal>

#include "base/format.hpp"
#include "engine/fuzzed.hpp"

namespace jostle::engine {
namespace {

using finding::Status;
using testing::ElementsAre;
using testing::HasSubstr;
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
  EXPECT_THAT(report.hints[0].verdict.detail, StartsWith("it takes 5.0 s"));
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
  EXPECT_THAT(report.hints[0].verdict.detail, HasSubstr("estimate from smaller sizes"));
  EXPECT_LT(clock.now(), 3.5 * settings.setup.timeout);
}

TEST_F(Hints, ALargeCaseThatEndsSoonAfterTheTimeoutIsSlow) {
  const auto report = run([](const Call& call) { return when(call.bytes.size() > 60'000, taking(25)); });
  EXPECT_THAT(report.findings, IsEmpty());
  ASSERT_THAT(summary(report.hints), ElementsAre(StartsWith("slow")));
  EXPECT_EQ(report.hints[0].verdict.detail, "it takes 25.0 s, and the fixture 0.001 s");
}

TEST_F(Hints, ALargeSlowCaseIsAMutationThatWasTried) {
  settings.only = {"long-string"};
  const auto all = run(sound).fixtures[0].mutations;
  const auto some = run([](const Call& call) { return when(call.bytes.size() > 60'000, taking(25)); }).fixtures[0];
  EXPECT_GT(all.value_or(finding::MutationCount()).tried, some.cases);
  EXPECT_EQ(some.mutations.value_or(finding::MutationCount()).tried, some.cases + 1);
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

Step mistaken(std::string_view member, double seconds = 0.001) {
  return {{.code = 1, .errors = formatted("AttributeError: 'NoneType' object has no attribute '{}'", member)},
          Seconds(seconds)};
}

TEST_F(Hints, OneThatThereIsNoTimeToConfirmIsNotPassedInSilence) {
  settings.only = {"set-null"};
  settings.max_time = settings.setup.timeout = Seconds(1);
  const auto fault = [](const Call& call) { return when(call.has("null"), mistaken("x", 0.9)); };
  const auto noted = run(fault);
  EXPECT_EQ(noted.status(), Status::passed);
  EXPECT_THAT(noted.notes, testing::Contains(HasSubstr("before every hint was confirmed")));
  settings.fail_on = finding::FailOn::hint;
  const auto strict = run(fault);
  EXPECT_EQ(strict.status(), Status::not_tested);
  EXPECT_THAT(strict.fixtures[0].problem, HasSubstr("before every hint was confirmed"));
}

TEST_F(Hints, ThoseThatAreAcceptedMakeRoomForOthers) {
  std::string fixture = R"({"ok":1)";
  for (int i = 0; i < 36; ++i) fixture += formatted(R"(,"{:c}{:c}":1)", 'a' + (i / 6), 'a' + (i % 6));
  fixture += '}';
  const auto fault = [](const Call& call) -> std::optional<Step> {
    const std::size_t at = call.bytes.find(R"(":null)");
    if (at == std::string_view::npos || call.has(R"("ok":null)")) return std::nullopt;
    return mistaken(call.bytes.substr(at - 2, 2));
  };
  settings.only = {"set-null"};
  settings.fail_on = finding::FailOn::hint;
  const auto first = run(fault, fixture);
  EXPECT_EQ(first.findings.size(), 32U);
  EXPECT_THAT(first.notes, testing::Contains(HasSubstr("only the first 32 hints")));
  settings.store.is_accepted = [&](const std::string& id, const std::string&, const std::string&) {
    return std::ranges::count(first.findings, id, &Finding::id) > 0;
  };
  const auto second = run(fault, fixture);
  EXPECT_EQ(second.findings.size(), 4U);
  EXPECT_EQ(second.accepted.size(), 32U);
  EXPECT_THAT(second.notes, testing::Not(testing::Contains(HasSubstr("only the first"))));
}

TEST_F(Hints, HangsBelowTheLevelLeaveOutNoCommonerCase) {
  settings.only = {"set-number"};
  settings.fail_on = finding::FailOn::everyday;
  const auto fault = [](const Call& call) {
    const bool has_strings = call.has(R"("a":"x","b":"y","c":"z")");
    return when(call.has(R"("n":)") && (!has_strings || call.has(R"("n":-)")), hangs());
  };
  const auto report = run(fault, R"({"a":"x","b":"y","c":"z","n":5})");
  EXPECT_THAT(summary(report.findings), ElementsAre("hung /n"));
  EXPECT_EQ(report.status(), Status::failed);
}

TEST_F(Hints, ACaseThatHadTheWholeTimeoutAndIsThenNotSlowIsAFlakyHang) {
  int runs = 0;
  const auto report = run([&](const Call& call) -> std::optional<Step> {
    if (!call.has(R"("count":65536)")) return std::nullopt;
    return ++runs <= 2 ? hangs() : taking(0.5);
  });
  EXPECT_THAT(report.findings, IsEmpty());
  EXPECT_THAT(report.hints, IsEmpty());
  EXPECT_THAT(summary(report.flaky), ElementsAre("hung"));
}

TEST_F(Hints, OneShortDelayAfterAHangOrASlowCaseIsNoFlakyHang) {
  settings.only = {"set-null", "zero", "minus-one", "int8-edge", "int16-edge", "int32-edge"};
  settings.max_cases = 40;
  for (const Step& step : {hangs(), taking(4)}) {
    for (std::size_t delayed = 4; delayed < 70; delayed += 3) {
      const auto report = run([&](const Call& call) {
        return call.has(R"("count":null)") ? step : when(sent.size() == delayed, taking(0.8));
      });
      ASSERT_EQ(report.findings.size() + report.hints.size(), 1U) << delayed;
      ASSERT_THAT(report.flaky, IsEmpty()) << delayed;
    }
  }
}

TEST_F(Hints, TheStartOfAStreamNeitherHidesASlowCaseNorMakesOne) {
  traits = stream;
  settings.only = {"set-null"};
  const auto with_delay = [](double delay) {
    return [delay](const Call& call) -> std::optional<Step> {
      if (call.has("not JSON")) return std::nullopt;
      return taking((call.earlier.empty() ? 2 : 0.001) + (call.has(R"("count":null)") ? delay : 0));
    };
  };
  EXPECT_THAT(summary(run(with_delay(4)).hints), ElementsAre("slow /count"));
  EXPECT_THAT(run(with_delay(0.5)).hints, IsEmpty());
}

}  // namespace
}  // namespace jostle::engine
