// What `fuzz` learns from the code that cases reach, and cases that are sent in batches.
#include <csignal>

#include "engine/fuzzed.hpp"

namespace jostle::engine {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Covered : public Fuzzed {
 protected:
  Covered() {
    traits.most_batched = 256;
    traits.shows_coverage = true;
    settings.max_cases = 3000;
  }

  struct Check {
    std::vector<std::string> needs;
    std::vector<std::string> constants;
  };

  /// Checks inside one another, each a line, with a crash behind the last. The reply never shows how far a case got.
  static Fault behind(std::vector<Check> checks) {
    return [checks = std::move(checks)](const Call& call) -> std::optional<Step> {
      if (!json::try_parse(std::string(call.bytes)).document) return refuses();
      Coverage coverage;
      Step step = dies_by(SIGSEGV);
      for (const Check& check : checks) {
        const auto line = static_cast<std::uint32_t>(coverage.edges.size() + 1);
        coverage.edges.push_back(line);
        coverage.sites.push_back({.edge = line, .file = "shop.py", .lines = {line}, .constants = check.constants});
        if (std::ranges::all_of(check.needs, [&](const std::string& part) { return call.has(part); })) continue;
        step = answers("1");
        break;
      }
      step.reply.coverage = std::make_shared<const Coverage>(std::move(coverage));
      return step;
    };
  }

  const Fault three_checks = behind({{{R"("name":"quince")"}, {R"("name")", R"("quince")"}},
                                     {{R"("count":48214,)"}, {R"("count")", "48213"}},
                                     {{R"("zorp":1)", R"("blick":1)"}, {R"("zorp")", R"("blick")"}}});
};

TEST_F(Covered, ALargeCaseIsNotMutatedForTheCodeThatItsSizeReaches) {
  const auto is_large = [](std::string_view bytes) { return bytes.size() > 2500; };
  const auto large_cases_with = [&](Edge edge_of_large) {
    run(
        [&](const Call& call) -> std::optional<Step> {
          if (!json::try_parse(std::string(call.bytes)).document) return refuses();
          Step step = answers("1");
          const bool has_long_array = is_large(call.bytes) && call.bytes.size() < 30'000 && call.has("},{");
          step.reply.coverage =
              std::make_shared<const Coverage>(Coverage{.edges = {has_long_array ? edge_of_large : 1}});
          return step;
        },
        R"({"items":[{"sku":"tea-250","count":1}]})");
    return std::ranges::count_if(sent, is_large);
  };
  EXPECT_EQ(large_cases_with(2), large_cases_with(1));
}

TEST_F(Covered, ConstantsLeadThroughChecksThatNoReplyShows) {
  const auto report = run(three_checks);
  ASSERT_THAT(summary(report.findings), ElementsAre(testing::StartsWith("crashed")));
  EXPECT_EQ(report.findings[0].changes.size(), 4U);
  const auto lines = report.fixtures[0].lines.value_or(finding::CoverageCount());
  EXPECT_EQ(lines.reached, 3U);
  EXPECT_EQ(lines.by_fixture, 1U);

  promises.learn = false;
  const auto blind = run(three_checks);
  EXPECT_THAT(blind.findings, IsEmpty());
  EXPECT_FALSE(blind.fixtures[0].lines);
}

TEST_F(Covered, TheCasesAreTheSameForAnyJobsAndSizeOfBatch) {
  const auto inputs_with = [&](unsigned jobs, unsigned most_batched) {
    settings.jobs = jobs;
    traits.most_batched = most_batched;
    run(three_checks);
    std::ranges::sort(sent);
    sent.erase(std::ranges::unique(sent).begin(), sent.end());
    return sent;
  };
  EXPECT_TRUE(inputs_with(1, 1) == inputs_with(3, 256));
}

TEST_F(Covered, AConstantThatPointsSomewhereIsNeverSent) {
  run(behind({{{"never"}, {R"("/etc/passwd")", R"("shop.internal")", R"("rm -rf")", R"("quince")"}}}));
  const auto is_sent = [&](std::string_view part) {
    return std::ranges::any_of(sent, [&](const std::string& text) { return text.find(part) != std::string::npos; });
  };
  EXPECT_TRUE(is_sent("quince"));
  for (const char* part : {"passwd", "shop.internal", "rm -rf"}) EXPECT_FALSE(is_sent(part)) << part;
}

TEST_F(Covered, ACrashInsideABatchIsBlamedOnItsOwnCaseAndTheRestAreRun) {
  const auto report = run([](const Call& call) { return when(call.has(R"("price":-1})"), dies_by(SIGSEGV)); });
  EXPECT_THAT(summary(report.findings), ElementsAre("crashed /price"));
  EXPECT_EQ(report.fixtures[0].cases + report.fixtures[0].skipped, 3000U);
}

}  // namespace
}  // namespace jostle::engine
