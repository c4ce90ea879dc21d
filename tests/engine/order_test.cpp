// Which cases `fuzz` sends, in what order, and what it says of them.
#include <numeric>
#include <set>

#include "engine/fuzzed.hpp"

namespace jostle::engine {
namespace {

using testing::Contains;
using testing::IsSupersetOf;

using Order = Fuzzed;

TEST_F(Order, RemovingNullingAndEmptyingComeFirst) {
  settings.max_cases = 11;
  run(sound);
  EXPECT_THAT(sent, IsSupersetOf({R"({"count":3,"price":21.0})", R"({"name":"tea","price":21.0})",
                                  R"({"name":"tea","count":3})", R"({"name":null,"count":3,"price":21.0})",
                                  R"({"name":"tea","count":null,"price":21.0})",
                                  R"({"name":"tea","count":3,"price":null})", R"({"name":"","count":3,"price":21.0})",
                                  "{}", "null", R"({"name":"tea","count":0,"price":21.0})"}));
}

TEST_F(Order, WrongTypesComeBeforeBoundariesAndExtremeSizesLast) {
  const auto report = run(sound);
  const auto place_of = [&](std::string_view part) {
    return std::ranges::find_if(sent, [&](const std::string& input) { return input.find(part) != std::string::npos; });
  };
  EXPECT_LT(place_of(R"("count":"3")"), place_of("2147483648"));
  EXPECT_LT(place_of("2147483648"), place_of("NaN"));
  const auto first_extreme = std::ranges::find_if(sent, [](const std::string& input) { return input.size() > 300; });
  EXPECT_LT(place_of("NaN"), first_extreme);
  ASSERT_NE(first_extreme, sent.end());
  const finding::MutationCount mutations = report.fixtures[0].mutations.value_or(finding::MutationCount());
  EXPECT_GT(mutations.tried, 200U);
  EXPECT_EQ(mutations.tried, mutations.possible);
}

TEST_F(Order, ADefaultRunOnALargeFixtureStillTriesExtremeSizes) {
  std::string fixture = "{";
  for (int i = 0; i < 60; ++i) fixture += (i > 0 ? ",\"m" : "\"m") + std::to_string(i) + "\":" + std::to_string(i);
  const auto report = run(sound, fixture + "}");
  EXPECT_THAT(report.fixtures[0].families, IsSupersetOf({"extreme-depth", "nan", "int32-edge", "special-name"}));
}

TEST_F(Order, EveryPromiseAndKindOfMalformedTextComesEarlyInALargeFixture) {
  std::string fixture = "{";
  for (int i = 0; i < 150; ++i) fixture += (i > 0 ? ",\"m" : "\"m") + std::to_string(i) + "\":" + std::to_string(i);
  promises.must_reject = {"retype:/*", "remove:/m7", "malformed"};
  settings.max_cases = 60;
  const auto report = run(sound, fixture + "}");
  EXPECT_THAT(report.fixtures[0].families, IsSupersetOf({"remove", "trailing-comma", "nan", "set-null"}));
}

TEST_F(Order, NoCasePointsAtAnotherHostOrPathOrRunsAnotherCommand) {
  settings.max_cases = 4000;
  run(sound, R"({"url":"https://shop.example.com/a","file":"data/in.txt","run":"make test"})");
  for (const std::string& input : sent) {
    EXPECT_THAT(
        input,
        testing::Not(testing::ContainsRegex(R"re(zxample|example\.zom|"/in\.txt|"\.\.?"|"make"|"test"|"zake)re")));
  }
}

TEST_F(Order, ACommandInAnArrayKeepsItsFirstWord) {
  settings.max_cases = 2000;
  run(sound, R"({"args":["echo","reboot"]})");
  EXPECT_THAT(sent, testing::Not(Contains(testing::HasSubstr(R"("args":["reboot")"))));
}

TEST_F(Order, AShortRunCountsTheMutationsThatItLeft) {
  const auto all = run(sound).fixtures[0].mutations.value_or(finding::MutationCount());
  settings.max_cases = 10;
  const auto few = run(sound).fixtures[0].mutations.value_or(finding::MutationCount());
  EXPECT_EQ(few.tried, 10U);
  EXPECT_NEAR(static_cast<double>(few.possible), static_cast<double>(all.possible),
              2);  // Some may prove to be repeats.
}

TEST_F(Order, NoCaseIsSentTwiceAndTheRunEndsWithThem) {
  settings.only = {"classic"};
  settings.max_cases = 100'000;
  const auto report = run(sound, "[1,2]");
  std::erase(sent, "[1,2]");
  EXPECT_EQ(std::set(sent.begin(), sent.end()).size(), sent.size());
  EXPECT_THAT(sent, Contains("[null,null]"));
  EXPECT_LT(report.fixtures[0].cases, 2000U);
  EXPECT_EQ(report.status(), finding::Status::passed);
}

TEST_F(Order, WithoutLearningShardsShareTheCasesWithoutOverlap) {
  promises.learn = false;
  settings.only = {"classic"};
  settings.max_cases = 300;
  run(sound, "[1,2]");
  const std::set whole(sent.begin(), sent.end());
  std::set<std::string> parts;
  std::uint64_t cases = 0;
  for (std::uint64_t index = 1; index <= 3; ++index) {
    settings.shard = {index, 3};
    cases += run(sound, "[1,2]").fixtures[0].cases;
    parts.insert(sent.begin(), sent.end());
  }
  EXPECT_EQ(parts, whole);
  EXPECT_EQ(cases, 300U);
}

TEST_F(Order, RepliesAreGroupedByKindAndWording) {
  int number = 0;
  const auto report = run([&](const Call& call) {
    Step step = refuses();
    step.reply.errors = "error: request " + std::to_string(++number) + " has no name\n";
    return when(!call.has(R"("name":"tea")"), step);
  });
  const finding::FixtureResult& fixture = report.fixtures[0];
  const auto add = [](std::uint64_t sum, const finding::ReplyGroup& group) { return sum + group.count; };
  EXPECT_EQ(std::accumulate(fixture.replies.begin(), fixture.replies.end(), std::uint64_t{0}, add), fixture.cases);
  ASSERT_EQ(fixture.replies.size(), 3U);
  const finding::ReplyGroup& largest = fixture.replies.front();
  EXPECT_EQ(largest.kind, "rejected");
  EXPECT_THAT(largest.text, testing::AllOf(testing::HasSubstr("has no name"), testing::HasSubstr("...")));
  EXPECT_FALSE(largest.family.empty());
}

}  // namespace
}  // namespace jostle::engine
