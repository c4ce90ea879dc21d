#include "oracle/judge.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace jostle::oracle {
namespace {

using target::Ending;
using target::Reply;

constexpr Expectation same{.same_result = true};
constexpr std::uint64_t max_bytes = 1 << 20;

Verdict verdict_of(Expectation expected, std::vector<Reply> replies, std::string input = "2") {
  const Reader reader({}, {}, max_bytes);
  const Baseline baseline{json::Input{"1"}, Reply{.output = "[1]"}, reader.comparison().read("[1]")};
  return judge(reader, baseline, {json::Input{std::move(input)}, expected}, std::move(replies));
}

std::string_view outcome(Expectation expected, const Reply& reply) {
  return verdict_of(expected, {reply}).outcome.name;
}

TEST(Judge, WhatAReplyMeansDependsOnWhatIsExpected) {
  EXPECT_EQ(outcome({}, {.output = "[2]"}), "passed");
  EXPECT_EQ(outcome(same, {.output = "[1.0]"}), "passed");
  EXPECT_EQ(outcome(same, {.output = "[2]"}), "changed");
  EXPECT_EQ(outcome({}, {.code = 1}), "passed");
  EXPECT_EQ(outcome(same, {.code = 1}), "rejected");
  EXPECT_EQ(outcome({}, {.output = "["}), "passed");
  EXPECT_EQ(outcome({.valid_output = true}, {.output = "["}), "invalid-output");
  EXPECT_EQ(outcome({.valid_output = true, .refusal = true}, {.output = "["}), "not-rejected");
  EXPECT_EQ(outcome({.refusal = true}, {.code = 1}), "passed");
}

TEST(Judge, ACrashOrAHangFailsWhateverIsExpected) {
  for (const Expectation expected : {Expectation(), same, Expectation{.refusal = true}}) {
    EXPECT_EQ(outcome(expected, {.ending = Ending::signalled, .code = SIGSEGV}), "crashed");
    EXPECT_EQ(outcome(expected, {.ending = Ending::timed_out}), "hung");
  }
}

TEST(Judge, OnlyACrashThatEndsTheProcessIsADeath) {
  EXPECT_TRUE(verdict_of({}, {{.ending = Ending::signalled, .code = SIGSEGV}}).is_death);
  const Verdict error = verdict_of({}, {{.ending = Ending::answered, .code = 500}});
  EXPECT_TRUE(error.failed() && !error.is_death);
}

TEST(Judge, OurOwnLimitsAreNotHeldAgainstTheProgram) {
  EXPECT_EQ(outcome({}, {.ending = Ending::flooded}), "hung");
  const auto flooded_by = [](std::string input) {
    return verdict_of({}, {{.ending = Ending::flooded}}, std::move(input)).outcome.name;
  };
  EXPECT_EQ(flooded_by(std::string(2000, ' ')), "hung");
  EXPECT_EQ(flooded_by(std::string(2000, ',')), "skipped");
  EXPECT_EQ(flooded_by(std::string(max_bytes / 8, ' ')), "skipped");
  EXPECT_EQ(outcome(same, {.output = std::string(2000, '[') + std::string(2000, ']')}), "skipped");
}

TEST(Judge, SomeStatusesNeedNoBody) {
  const auto answered = [](int status) {
    return outcome({.valid_output = true}, {.ending = Ending::answered, .code = status});
  };
  for (const int status : {201, 202, 204, 205, 303}) EXPECT_EQ(answered(status), "passed") << status;
  EXPECT_EQ(answered(200), "invalid-output");
}

TEST(Judge, JsonRpcErrorsAreRefusalsUnlessTheyAreInternal) {
  const auto of = [](std::string_view members) {
    const std::string response = R"({"jsonrpc":"2.0","id":1,)" + std::string(members) + "}";
    const std::string_view alone = outcome({.acceptance = true}, {.output = response});
    EXPECT_EQ(outcome({.acceptance = true}, {.output = R"([{"jsonrpc":"2.0","id":2,"result":0},)" + response + "]"}),
              alone);
    return alone;
  };
  EXPECT_EQ(of(R"("result":{"isError":false,"error":{}})"), "passed");
  EXPECT_EQ(of(R"("result":{"isError":true})"), "rejected");
  EXPECT_EQ(of(R"("error":{"code":-32602,"message":"not -32603"})"), "rejected");
  EXPECT_EQ(of(R"("error":{"code":-32603,"message":"Internal error"})"), "crashed");
}

TEST(Judge, ProgramsThatAgreeShareACamp) {
  const Verdict verdict =
      verdict_of({.agreement = true}, {{.output = "1"}, {.code = 1}, {.output = "1.0"}, {.code = 2}});
  EXPECT_EQ(verdict.outcome, Outcome::disagreed);
  EXPECT_THAT(verdict.camps, testing::ElementsAre(0, 1, 0, 1));
}

TEST(Judge, ADisagreementGoesFromTheInputToTheResult) {
  const auto arrow = [](const char* input, const char* tested, const char* other) {
    const auto mismatch = verdict_of({.agreement = true}, {{.output = tested}, {.output = other}}, input).mismatch;
    return mismatch ? mismatch->before.value_or("") + " -> " + mismatch->after.value_or("") : "";
  };
  EXPECT_EQ(arrow("[1e-400, 0]", "[0, 0]", "[1e-400, 0]"), "1e-400 -> 0");
  EXPECT_EQ(arrow("[1e-400, 0]", "[1E-400, 0]", "[0, 0]"), "1E-400 -> 0");
  EXPECT_EQ(arrow("[1e-400]", R"({"a": "is 1e-400"})", R"({"a": "is 0"})"), R"("is 1e-400" -> "is 0")");
  EXPECT_EQ(arrow("[5]", "[6]", "[7]"), "7 -> 6");
}

TEST(Outcomes, KeepTheirReleasedNamesAndOrder) {
  int rank = 0;
  for (const char* name : {"changed", "disagreed", "not-rejected", "crashed", "hung", "invalid-output", "rejected"}) {
    const int next = traits_of(failure_named(name).value()).rank;
    EXPECT_LT(std::exchange(rank, next), next) << name;
  }
  EXPECT_FALSE(failure_named("passed") || failure_named("skipped") || failure_named(""));
}

}  // namespace

}  // namespace jostle::oracle
