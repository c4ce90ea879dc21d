// What `fuzz` learns from refusals, words and replies.
#include <csignal>
#include <filesystem>
#include <set>

#include "base/file.hpp"
#include "engine/fuzzed.hpp"

namespace jostle::engine {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view job = R"({"name":"tea","dry":false,"level":1,"step":{"kind":"shell"}})";

class Learning : public Fuzzed {
 protected:
  ~Learning() override { std::filesystem::remove_all(folder); }

  static Step saying(std::string message) {
    Step step = refuses();
    step.reply.errors = std::move(message);
    return step;
  }

  /// Each of three changes opens the way to the next.
  static std::optional<Step> three_changes(const Call& call) {
    if (!call.has(R"("dry":true)")) return std::nullopt;
    if (!call.has(R"("level":2,)")) return answers(R"({"plan":1})");
    return call.has(R"("name":"")") ? dies_by(SIGSEGV) : answers(R"({"plan":1,"heading":1})");
  }

  std::vector<std::string> edits_of_only_finding(const finding::Report& report) {
    EXPECT_THAT(report.flaky, IsEmpty());
    EXPECT_EQ(report.findings.size(), 1U);
    std::vector<std::string> edits;
    for (const Finding& finding : report.findings) {
      for (const finding::Change& change : finding.changes) edits.push_back(change.pointer + " " + change.after);
    }
    return edits;
  }

  std::string folder = temporary_name(testing::TempDir() + "learning");
};

TEST_F(Learning, AFaultOfThreeChangesIsReachedOneAtATimeAndShownAgainstTheFixture) {
  EXPECT_THAT(edits_of_only_finding(run(three_changes, job)), ElementsAre(R"(/name "")", "/dry true", "/level 2"));
  promises.learn = false;
  EXPECT_THAT(run(three_changes, job).findings, IsEmpty());
}

TEST_F(Learning, ACaseIsRepairedFromItsRefusalsUntilItIsAccepted) {
  const auto report = run(
      [](const Call& call) -> std::optional<Step> {
        if (!call.has(R"("step":{"kind")") || call.has(R"("kind":"shell")")) return std::nullopt;
        if (!call.has(R"("kind":"zigzag")")) return saying("kind must be one of: shell, zigzag");
        if (!call.has(R"("quux":)")) return saying("missing required member 'quux'");
        return call.has(R"("quux":[])")  ? dies_by(SIGSEGV)
               : call.has(R"("quux":[)") ? answers("1")
                                         : saying("quux must be an array");
      },
      job);
  EXPECT_THAT(edits_of_only_finding(report), ElementsAre(R"(/step "quux":[])", R"(/step/kind "zigzag")"));
  EXPECT_EQ(report.findings.at(0).rarity, Rarity::everyday);
}

TEST_F(Learning, OneOfHundredsOfWordsIsFoundInFewRunsAndThenMutated) {
  std::string source;
  for (char first = 'a'; first <= 'p'; ++first) {
    for (char second = 'a'; second <= 'z'; ++second) source += std::string("job[\"opt_") + first + second + "\"]\n";
  }
  make_folder(folder);
  write_file(folder + "/program.py", source);
  promises.words = {folder};
  settings.max_cases = 2000;
  const auto report = run(
      [](const Call& call) -> std::optional<Step> {
        if (call.bytes.ends_with(R"("opt_ck":0})")) return dies_by(SIGFPE);
        return when(call.has(R"("opt_ck":1)"), answers("2"));
      },
      R"({"job":1})");
  EXPECT_THAT(edits_of_only_finding(report), ElementsAre(R"( "opt_ck":0)"));
}

TEST_F(Learning, TwoAbsentMembersThatDoNothingAloneAreSentTogether) {
  make_folder(folder);
  write_file(folder + "/words.txt", "brush\nbrushes\n");
  promises.words = {folder + "/words.txt"};
  settings.max_cases = 2000;
  const auto report = run(
      [](const Call& call) -> std::optional<Step> {
        const auto has_any = [&](const std::string& key, std::string_view starts) {
          return std::ranges::any_of(starts, [&](char start) { return call.has('"' + key + "\":" + start); });
        };
        if (has_any("brush", R"(tfn"[{)")) return saying("brush must be an integer");
        if (has_any("brushes", R"(tfn"{01)")) return saying("brushes must be an array");
        return when(call.has(R"("pen":2,"brush":0)") && call.has(R"("brushes":[{)"), dies_by(SIGSEGV));
      },
      R"({"lines":[{"x":1},{"pen":2}]})");
  EXPECT_THAT(edits_of_only_finding(report), ElementsAre(R"( "brushes":[{}])", R"(/lines/1 "brush":0)"));
}

TEST_F(Learning, ACaseWithManyMembersThatTakesLongForItsSizeIsNoHang) {
  settings.skip = {"long-string,long-array,deep-arrays,deep-objects,extreme-depth"};
  const auto report = run([](const Call& call) {
    return when(call.bytes.size() > 2000, {answers("1").reply, Seconds(static_cast<double>(call.bytes.size()) / 1000)});
  });
  EXPECT_THAT(report.findings, IsEmpty());
  EXPECT_THAT(summary(report.hints), ElementsAre("slow "));
}

TEST_F(Learning, AnInflatedDocumentIsNotMutatedFurther) {
  settings.only = {"long-array,set-null"};
  run([](const Call& call) { return when(call.bytes.size() > 3000, answers(R"({"more":1})")); },
      R"({"name":"tea","tags":["a long enough tag"]})");
  std::erase_if(sent, [](const std::string& input) { return input.size() < 3000; });
  EXPECT_THAT(sent, testing::Not(IsEmpty()));
  EXPECT_THAT(sent, testing::Each(testing::Not(testing::HasSubstr(R"(null,"a long)"))));
}

TEST_F(Learning, AMemberThatIsOnlyRepeatedDoesNotCountAsRead) {
  settings.max_cases = 1500;
  run(
      [](const Call& call) {
        return when(json::try_parse(std::string(call.bytes)).document.has_value(), answers(std::string(call.bytes)));
      },
      R"({"id":1,"name":"tea"})");
  EXPECT_THAT(sent, testing::Contains(testing::HasSubstr(R"("description":{"id":1,)")));
  EXPECT_THAT(sent, testing::Not(testing::Contains(testing::HasSubstr(R"("description":{}})"))));
}

TEST_F(Learning, TheCasesAreTheSameForAnyNumberOfJobs) {
  const auto cases_with = [&](unsigned jobs) {
    settings.jobs = jobs;
    run(three_changes, job);
    return std::set(sent.begin(), sent.end());
  };
  EXPECT_EQ(cases_with(1), cases_with(4));
}

TEST_F(Learning, ShardsRunAllTheCasesBetweenThem) {
  settings.max_cases = 900;
  std::uint64_t cases = 0;
  for (std::uint64_t index = 1; index <= 3; ++index) {
    settings.shard = {index, 3};
    cases += run(three_changes, job).fixtures[0].cases;
  }
  EXPECT_EQ(cases, 900U);
}

TEST_F(Learning, LearnedCasesStayWithinTheChosenPlaces) {
  promises.except = {"/step"};
  promises.at = {"/dry", "/level", "/step"};
  run(three_changes, job);
  std::erase_if(sent, [](const std::string& input) { return !json::try_parse(input).document; });
  EXPECT_THAT(sent, testing::Each(testing::AllOf(testing::StartsWith(R"({"name":"tea")"),
                                                 testing::EndsWith(R"("step":{"kind":"shell"}})"))));
}

TEST_F(Learning, AnExceptedMemberIsNotAdded) {
  promises.except = {"/*/timeout"};
  run(sound, R"({"a":{"timeout":1},"b":{"name":"tea"}})");
  EXPECT_THAT(sent, testing::Contains(testing::HasSubstr(R"("description":true)")));
  EXPECT_THAT(sent, testing::Not(testing::Contains(testing::HasSubstr(R"("timeout":true)"))));
}

TEST_F(Learning, ACommandThatARefusalListsIsNotSent) {
  run(
      [](const Call& call) {
        return when(!call.has(R"("shell")"), saying("kind must be one of: shell, reboot, zigzag"));
      },
      job);
  EXPECT_THAT(sent, testing::Contains(testing::HasSubstr("zigzag")));
  EXPECT_THAT(sent, testing::Not(testing::Contains(testing::HasSubstr("reboot"))));
}

TEST_F(Learning, AMemberThatChoosesAnotherOutputIsNoFinding) {
  EXPECT_THAT(
      run([](const Call& call) { return when(call.has(R"("debug":true)"), answers("plain text")); }, job).findings,
      IsEmpty());
}

TEST_F(Learning, ALaterRunGoesOnFromTheCorpus) {
  promises.corpus = folder;
  ASSERT_EQ(run(three_changes, job).findings.size(), 1U);
  const auto two_steps_on = testing::Contains(testing::HasSubstr(R"("dry":true,"level":2,)"));
  settings.max_cases = 32;
  run(three_changes, job);
  EXPECT_THAT(sent, two_steps_on);
  promises.corpus.clear();
  run(three_changes, job);
  EXPECT_THAT(sent, testing::Not(two_steps_on));
}

}  // namespace
}  // namespace jostle::engine
