// The whole path from a failure to a finding, on functions with planted faults: no process is needed.
#include "jostle/probe.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <random>
#include <stdexcept>
#include <thread>

#include "base/utf8.hpp"
#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"

namespace jostle {
namespace {

constexpr std::string_view order = R"({
  "id": "A-7",
  "note": "ring twice",
  "items": [{"price": 21.0, "count": 3}, {"price": 0.5, "count": 100}],
  "tags": [],
  "zero": 0
}
)";

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::string with(std::string_view from, std::string_view to) {
  return std::string(order).replace(order.find(from), from.size(), to);
}

std::string token_count(std::string_view text) {
  return std::to_string(json::parse(std::string(text), "input").size());
}

/// A correct program, except that it answers -1 wherever `is_fooled`.
Function fooled(const std::function<bool(std::string_view)>& is_fooled) {
  return [is_fooled](std::string_view text) {
    const std::string answer = token_count(text);
    return is_fooled(text) ? "-1" : answer;
  };
}

Finding only_finding(const Function& program, const ProbeOptions& options = {}) {
  const Report report = probe(order, program, options);
  EXPECT_EQ(report.findings.size(), 1U) << report;
  EXPECT_LE(report.runs, 500U);
  return report.findings.at(0);
}

TEST(Probe, PassesACorrectProgramInAtMostAHundredRuns) {
  const Report report = probe(order, token_count);
  EXPECT_TRUE(report.passed()) << report;
  EXPECT_LE(report.runs, 100U);
}

TEST(Probe, ShrinksAStringToOneCharacter) {
  const Finding finding = only_finding(fooled([](std::string_view text) { return has(text, "\\u0077"); }));
  EXPECT_EQ(finding.family, "string");
  EXPECT_EQ(finding.input_pointer, "/note");
  EXPECT_EQ(finding.input, with("twice", "t\\u0077ice"));
}

TEST(Probe, ShrinksAnOrderToTwoMembers) {
  const auto tags_first = [](std::string_view text) {
    return has(text, "\"note\"") && text.find("\"tags\"") < text.find("\"note\"");
  };
  const Finding finding = only_finding(fooled(tags_first));
  EXPECT_EQ(finding.family, "order");
  EXPECT_EQ(finding.input, R"({
  "id": "A-7",
  "tags": [],
  "items": [{"price": 21.0, "count": 3}, {"price": 0.5, "count": 100}],
  "note": "ring twice",
  "zero": 0
}
)");
}

TEST(Probe, ShrinksTrailingZerosToTheFewest) {
  const Finding finding = only_finding(fooled([](std::string_view text) { return has(text, "0.500000000000"); }));
  EXPECT_EQ(finding.input, with("0.5", "0.500000000000"));
}

TEST(Probe, BlamesLengthOnFramingWhateverMadeTheInputLong) {
  const Finding finding =
      only_finding(fooled([](std::string_view text) { return text.size() > 300; }), {.enrich = false});
  EXPECT_EQ(finding.family, "framing");
  EXPECT_EQ(finding.input.size(), 301U);
}

TEST(Probe, BlamesALimitOfTheLineOrTheInputOnNothingButPadding) {
  const auto longest_line = [](std::string_view text) {
    std::size_t longest = 0;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
      end = std::min(text.find('\n', at), text.size());
      longest = std::max(longest, end - at);
    }
    return longest;
  };
  for (const std::size_t limit : {100, 128, 255}) {
    const Finding line = only_finding(fooled([&](std::string_view text) { return longest_line(text) > limit; }));
    EXPECT_EQ(line.family, "framing");
    EXPECT_EQ(longest_line(line.input), limit + 1);
    const Finding whole = only_finding(fooled([&](std::string_view text) { return text.size() > limit + 100; }));
    EXPECT_EQ(whole.family, "framing");
    EXPECT_EQ(whole.baseline, order);
  }
}

/// Greets the `name`, and garbles it if a character of it lies across byte 4096 * n.
std::string greeting(const json::Document& event) {
  const json::Span name = event.span(event.member(json::root, "name").value());
  for (json::Offset at = name.begin; at < name.end; ++at) {
    if (at % 4096 == 0 && is_continuation(event.source()[at])) return R"("garbled")";
  }
  return '"' + json::unescape(event.source().substr(name.begin + 1, name.size() - 2)).substr(0, 3) + '"';
}

TEST(Probe, EnrichesTheOneFreeStringAmongManyThatAreCheckedOrUnused) {
  std::string members;
  for (int i = 0; i < 40; ++i) members += "\"f" + std::to_string(i) + R"(":"v",)";
  for (const int checked : {0, 1, 40}) {
    const auto program = [&](std::string_view text) {
      const json::Document event = json::parse(std::string(text), "input");
      for (int i = 0; i < checked; ++i) {
        if (json::unescape(event.content(event.member(json::root, "f" + std::to_string(i)).value())) != "v")
          return std::string(R"("skipped")");
      }
      return greeting(event);
    };
    const Report report = probe('{' + members + R"("name":"Bob"})", program, {.only = {"framing"}});
    ASSERT_EQ(report.findings.size(), 1U) << checked << report;
    EXPECT_EQ(report.findings[0].input_pointer, "/name");
  }
}

TEST(Probe, PassesAProgramThatIsUnstableOnlyOnWhatEnrichmentAdded) {
  int runs = 0;
  const auto program = [&](std::string_view text) {
    const json::Document document = json::parse(std::string(text), "input");
    ++runs;
    return std::to_string(json::unescape(document.content(json::root)) == "a" ? 0 : runs / 10);
  };
  const Report report = probe(R"("a")", program);
  EXPECT_TRUE(report.passed() && has(report.text, "so that was left out")) << report;
}

TEST(Probe, FindsACharacterAcrossABufferEndInAFixtureThatHasNone) {
  const Finding finding =
      only_finding(fooled([](std::string_view text) { return text.size() > 4095 && is_continuation(text[4095]); }));
  EXPECT_EQ(finding.family, "framing");
  EXPECT_EQ(finding.baseline, with("A-7", "A-7\U0001F600"));
}

TEST(Probe, FindsAFaultThatNeedsTwoEditsAndNamesItByTheLaterFamily) {
  const auto both = [](std::string_view text) { return has(text, "2.1e1") && has(text, "\"\\u0041"); };
  const Finding finding = only_finding(fooled(both));
  EXPECT_EQ(finding.family, "number");
  EXPECT_EQ(finding.input, with("21.0", "2.1e1").replace(order.find("A-7"), 1, "\\u0041"));
}

TEST(Probe, FindsASilentChangeBehindRefusalsAtManyPlaces) {
  std::string fixture = "[";
  for (int i = 0; i < 200; ++i) fixture += R"({"count":3},)";
  fixture += R"({"price":7}])";
  const Report report = probe(fixture,
                              [](std::string_view text) {
                                if (has(text, "3.0")) throw std::invalid_argument("not an integer");
                                return has(text, "7.0") ? "-1" : token_count(text);
                              },
                              {.only = {"point-zero"}});
  ASSERT_EQ(report.findings.size(), 1U) << report;
  EXPECT_EQ(report.findings[0].outcome, "changed");
  EXPECT_EQ(report.findings[0].input_pointer, "/200/price");
  EXPECT_TRUE(has(report.text, "same cause  number at /0/count: 3 -> 3.0  (rejected)")) << report;
  EXPECT_LE(report.runs, 100U);
}

TEST(Probe, MinimizeKeepsOnlyWhatTheFindingNeeds) {
  const Finding finding =
      only_finding(fooled([](std::string_view text) { return has(text, "1e2"); }), {.minimize = true});
  EXPECT_EQ(finding.input_pointer, "/items/1/count");
  EXPECT_EQ(finding.baseline, "{\n  \"items\": [{\"count\": 100}]\n}\n");
  EXPECT_EQ(finding.input, "{\n  \"items\": [{\"count\": 1e2}]\n}\n");
}

TEST(Probe, BlamesNothingForRandomFailures) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::minstd_rand random(seed + 1);
    const unsigned one_in = seed % 2 == 0 ? 10 : 3;
    // The first two runs are the baseline's, and a failure there would leave the program untested.
    int runs = 0;
    const Report report = probe(order, fooled([&](std::string_view) { return ++runs > 2 && random() % one_in == 0; }),
                                {.skip = {"framing"}});
    EXPECT_TRUE(report.findings.empty()) << report;
    EXPECT_GT(runs, 60) << report;
    EXPECT_TRUE(has(report.text, "changed now and then")) << report;
  }
}

TEST(Probe, StillFindsARealFaultInAFlakyProgram) {
  int runs = 0;
  const Report report =
      probe(order, fooled([&](std::string_view text) { return ++runs % 10 == 0 || has(text, "[ ]"); }));
  ASSERT_EQ(report.findings.size(), 1U) << report;
  EXPECT_EQ(report.findings[0].input, with("[]", "[ ]"));
  EXPECT_TRUE(has(report.text, "at least 25 times") && has(report.text, "FLAKY")) << report;
}

TEST(Probe, BlamesNothingWhenTheAnswerChangesMidRun) {
  for (const int after : {2, 4, 6, 30, 60}) {
    int runs = 0;
    const Report report = probe(order, fooled([&](std::string_view) { return ++runs > after; }));
    EXPECT_TRUE(report.findings.empty()) << report;
    EXPECT_FALSE(report.tested) << report;
  }
}

TEST(Probe, BlamesNothingWhenTheProgramCannotRunInParallel) {
  std::atomic<int> running = 0;
  const auto collides = [&](std::string_view) {
    const bool crowded = ++running > 1;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    --running;
    return crowded;
  };
  const Report report = probe(order, fooled(collides), {.jobs = 4});
  EXPECT_TRUE(report.passed()) << report;
  EXPECT_TRUE(has(report.text, "not safe to run in parallel")) << report;
}

TEST(Probe, RefusesToPassAProgramThatIgnoresItsInput) {
  const auto deaf = [](std::string_view) { return "{}"; };
  const Report report = probe(order, deaf);
  EXPECT_FALSE(report.passed());
  EXPECT_TRUE(has(report.text, "does not seem to read its input")) << report;
  EXPECT_TRUE(probe(order, deaf, {.control = false}).passed());
}

TEST(Probe, RunsACommandAndThrowsForACallersMistake) {
  EXPECT_TRUE(probe(order, Command{{"cat"}}).passed());
  EXPECT_THROW(probe("[1,]", token_count), Error);
  EXPECT_THROW(probe(order, Command{{"./absent"}}), Error);
  EXPECT_THROW(probe(order, token_count, {.only = {"nothing"}}), Error);
}

}  // namespace
}  // namespace jostle
