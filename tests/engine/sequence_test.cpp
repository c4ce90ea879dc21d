// Failures that take earlier messages, and cases that spoil later ones.
#include <algorithm>
#include <csignal>

#include "base/random.hpp"
#include "engine/commands.hpp"
#include "engine/diagnosis/history.hpp"

namespace jostle::engine {
namespace {

using finding::Status;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

bool has_had(const Call& call, const std::function<bool(const Call&)>& is_it) {
  return std::ranges::any_of(call.earlier,
                             [&](const std::string& bytes) { return is_it({bytes, call.earlier, false}); });
}

bool is_fixture(const Call& call) { return call.bytes == order; }

/// One spelling of `probe` does this to the count, and one mutation of `fuzz`.
bool has_odd_count(const Call& call) { return !has_odd_price(call) && (call.has(":3.0,") || call.has(":0,")); }

std::vector<std::string> before_of(const Finding& finding) {
  std::vector<std::string> texts;
  texts.reserve(finding.before.size());
  for (const json::Input& earlier : finding.before) texts.push_back(earlier.bytes);
  return texts;
}

Step refuses_and_lives() { return answers(R"({"jsonrpc":"2.0","error":{}})"); }

using Sequences = BothCommands;
INSTANTIATE_TEST_SUITE_P(Engine, Sequences, both_commands);

TEST_P(Sequences, ACrashThatTakesTwoCasesHasTheFirstBeforeItAndReplays) {
  // In either order, since that of the cases is not ours to know.
  const Fault fault = [](const Call& call) {
    return when(
        (has_odd_price(call) && has_had(call, has_odd_count)) || (has_odd_count(call) && has_had(call, has_odd_price)),
        dies_by(SIGABRT));
  };
  for (const target::Traits traits : {stream, server}) {
    const auto report = run(traits, fault);
    ASSERT_EQ(report.findings.size(), 1U);
    const Finding& finding = report.findings[0];
    EXPECT_EQ(finding.edits, 1U);
    EXPECT_EQ(finding.before.size(), 1U);
    EXPECT_THAT(summary(report.flaky), IsEmpty());
    EXPECT_EQ(run_again(finding, traits, fault).status(), Status::failed);
    EXPECT_EQ(run_again(finding, traits, [](const Call&) { return std::nullopt; }).status(), Status::passed);
  }
}

TEST_P(Sequences, AMessageThatOnlyHasToBeThereIsTheFixture) {
  for (const target::Traits traits : {stream, server}) {
    const auto report = run(
        traits, [](const Call& call) { return when(has_odd_price(call) && !call.earlier.empty(), dies_by(SIGABRT)); });
    ASSERT_THAT(summary(report.findings), ElementsAre("crashed /price"));
    EXPECT_THAT(before_of(report.findings[0]), ElementsAre(order));
  }
}

TEST_P(Sequences, ADeathAfterAnyFourMessagesIsBlamedOnNoEdit) {
  const auto report = run(stream, [](const Call& call) {
    return when(call.earlier.size() == 3, {answers("1").reply, Seconds(0.001), Seconds(0)});
  });
  ASSERT_EQ(report.findings.size(), 1U);
  EXPECT_EQ(report.findings[0].family, "");
  EXPECT_THAT(before_of(report.findings[0]), ElementsAre(order, order, order));
}

TEST_P(Sequences, ACaseThatGetsLaterOnesRefusedIsBlamedAndNotThose) {
  for (const target::Traits traits : {stream, server}) {
    const auto report =
        run(traits, [](const Call& call) { return when(has_had(call, has_odd_price), refuses_and_lives()); });
    ASSERT_THAT(summary(report.findings), ElementsAre("rejected /price"));
    EXPECT_EQ(report.findings[0].input.bytes, order);
    EXPECT_THAT(before_of(report.findings[0]), ElementsAre(testing::AnyOf(HasSubstr(":21}"), HasSubstr(":-1}"))));
  }
}

TEST_P(Sequences, ACrashBehindASpoiltProgramIsStillFound) {
  const auto report = run(stream, [](const Call& call) -> std::optional<Step> {
    if (has_had(call, std::not_fn(is_fixture))) return refuses_and_lives();
    return when(has_odd_price(call), dies_by(SIGSEGV));
  });
  EXPECT_THAT(summary(report.findings), testing::Contains("crashed /price"));
}

TEST_P(Sequences, ACaseThatMakesTheNextRunCrashIsBlamed) {
  bool is_spoilt = false;
  const auto report = run(process, [&](const Call& call) {
    return when(std::exchange(is_spoilt, !is_spoilt && has_odd_price(call)), dies_by(SIGSEGV));
  });
  ASSERT_THAT(summary(report.findings), ElementsAre("crashed /price"));
  EXPECT_EQ(report.findings[0].before.size(), 1U);
  EXPECT_EQ(report.findings[0].input.bytes, order);
}

/// A command whose run after one with the odd price does this, and then heals.
Fault spoils_next_run(Step step) {
  return [step = std::move(step), is_spoilt = false](const Call& call) mutable {
    return when(std::exchange(is_spoilt, !is_spoilt && has_odd_price(call)), step);
  };
}

TEST_P(Sequences, ACaseThatGetsTheNextRunRefusedIsBlamedAndReplays) {
  for (const unsigned jobs : {1U, 3U}) {
    settings.jobs = jobs;
    const auto report = run(process, spoils_next_run(refuses()));
    ASSERT_THAT(summary(report.findings), ElementsAre("rejected /price"));
    EXPECT_EQ(report.findings[0].input.bytes, order);
    EXPECT_EQ(report.findings[0].before.size(), 1U);
    EXPECT_THAT(summary(report.flaky), IsEmpty());
    EXPECT_EQ(run_again(report.findings[0], process, spoils_next_run(refuses())).status(), Status::failed);
  }
}

TEST_P(Sequences, ACaseThatGetsTheNextRunRefusedIsFoundAmongSilentRefusals) {
  const Fault spoils = spoils_next_run(refuses());
  const auto report = run(process, [&](const Call& call) {
    const std::optional<Step> step = spoils(call);
    return call.has("null") ? refuses() : step;
  });
  EXPECT_THAT(summary(report.findings), ElementsAre("rejected /price"));
}

TEST_P(Sequences, TheLastCaseIsBlamedTooForSpoilingTheNextRun) {
  settings.only = {is_probe() ? "integer" : "minus-one"};
  for (const std::uint64_t cases : {2U, 3U}) {
    if (!is_probe()) settings.max_cases = cases;
    EXPECT_THAT(summary(run(process, spoils_next_run(dies_by(SIGSEGV))).findings), ElementsAre("crashed /price"));
    EXPECT_THAT(summary(run(process, spoils_next_run(refuses())).findings), ElementsAre("rejected /price"));
  }
}

TEST_P(Sequences, ARareCaseThatSpoilsTheNextRunHidesNoCommonerOne) {
  settings.only = {is_probe() ? "integer,exponent" : "huge-number,negate"};
  settings.fail_on = finding::FailOn::unusual;
  for (unsigned seed = 0; seed < 12; ++seed) {
    settings.seed = seed;
    settings.jobs = 1 + (seed % 2);
    bool is_spoilt = false;
    const auto report = run(process, [&](const Call& call) {
      const bool spoils = call.has(R"("price":-)") || call.has(R"("price":1e)") || has_odd_price(call);
      return when(std::exchange(is_spoilt, !is_spoilt && spoils), refuses());
    });
    EXPECT_EQ(report.status(), Status::failed) << seed;
    EXPECT_THAT(summary(report.flaky), IsEmpty()) << seed;
  }
}

TEST_P(Sequences, ACommandThatIsRefusedAtRandomBlamesNoCase) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed, 0);
    const auto report = run(process, [&](const Call&) { return when(random.below(3 + (seed % 20)) == 0, refuses()); });
    EXPECT_THAT(summary(report.findings), IsEmpty()) << seed;
  }
}

TEST_P(Sequences, ACaseThatSpoilsAProgramForGoodIsNamedAndSavedButNotBlamed) {
  for (const target::Traits traits : {process, stream, server}) {
    for (const Step& step : {refuses(), dies_by(SIGSEGV)}) {
      std::string spoiler;
      const auto report = run(traits, [&](const Call& call) {
        const bool is_spoilt = !spoiler.empty();
        if (!is_spoilt && has_odd_price(call)) spoiler = call.bytes;
        return when(is_spoilt, step);
      });
      EXPECT_EQ(report.status(), Status::not_tested);
      EXPECT_THAT(summary(report.findings), IsEmpty());
      EXPECT_THAT(report.fixtures[0].problem, HasSubstr("sent just before: " + spoiler));
      EXPECT_THAT(report.fixtures[0].problem_without_values, testing::Not(HasSubstr("tea")));
      EXPECT_THAT(report.flaky, testing::Contains(testing::ResultOf(before_of, testing::Contains(spoiler))));
    }
  }
}

TEST_P(Sequences, AProgramThatFillsUpIsNotTested) {
  const auto report = run(stream, [](const Call& call) { return when(call.earlier.size() >= 3, refuses_and_lives()); });
  EXPECT_THAT(summary(report.findings), IsEmpty());
  EXPECT_THAT(report.fixtures[0].problem, HasSubstr("once it has had it 3 times"));
}

TEST(History, OtherJobsMayHaveSentLaterCasesFirst) {
  History history(server, 2);
  for (const std::uint64_t number : {1U, 19U, 20U, 21U, 40U}) history.remember({.number = number});
  const auto numbered = [](std::uint64_t number) { return testing::Field(&Sent::number, number); };
  EXPECT_THAT(history.beside({.number = 20}, 2), ElementsAre(numbered(19), numbered(21)));
  EXPECT_THAT(history.beside({.number = 20}, 1), IsEmpty());
}

TEST(History, TheLastCaseOfAJobThatFellBehindMayHaveComeLast) {
  History history(process, 2);
  for (std::uint64_t number = 0; number < 40; ++number)
    history.remember({.number = number, .job = number < 3 ? 1U : 0U});
  const auto numbered = [](std::uint64_t number) { return testing::Field(&Sent::number, number); };
  EXPECT_THAT(history.beside({.number = UINT64_MAX}, 2), ElementsAre(numbered(2), numbered(39)));
}

}  // namespace

}  // namespace jostle::engine
