#include "compare/comparison.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include "base/format.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "compare/tolerance.hpp"
#include "jostle/error.hpp"

namespace jostle::compare {
namespace {

using Strings = std::vector<std::string>;

/// "same", or "place: before -> after" and any flags.
std::string outcome(const Rules& rules, const std::string& before, const std::string& after) {
  const Comparison comparison(rules);
  const auto mismatch = comparison.compare(comparison.read(before), comparison.read(after));
  if (!mismatch) return "same";
  return formatted("{}: {} -> {}{}{}", mismatch->place, mismatch->before.value_or("absent"),
                   mismatch->after.value_or("absent"), mismatch->settled_by.empty() ? "" : " ",
                   joined(mismatch->settled_by, " "));
}

std::string problem(const Rules& rules, const std::string& output) {
  const Comparison comparison(rules);
  return comparison.baseline_problem(comparison.read(output));
}

std::string refusal(const Rules& rules) {
  try {
    const Comparison comparison(rules);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

Comparison::Instability instability(const Rules& rules, const Strings& outputs) {
  const Comparison comparison(rules);
  std::vector<Result> runs(outputs.size());
  std::ranges::transform(outputs, runs.begin(), [&](const std::string& output) { return comparison.read(output); });
  return comparison.instability(runs);
}

/// The suggested flags, which are checked to settle the outputs.
std::string settling(Rules rules, const Strings& outputs) {
  const Strings flags = instability(rules, outputs).flags;
  for (std::size_t i = 0; i < flags.size(); i += 2) {
    (flags[i] == "--ignore" ? rules.ignore : rules.unordered).push_back(flags[i + 1]);
  }
  for (const std::string& output : outputs) EXPECT_EQ(outcome(rules, outputs[0], output), "same");
  return joined(flags, " ");
}

std::string array_of(const Strings& elements) { return formatted("[{}]", joined(elements, ",")); }

bool close(const std::string& left, const std::string& right, const std::string& tolerance) {
  return within(json::to_decimal(left), json::to_decimal(right), json::to_decimal(tolerance));
}

TEST(Comparison, ComparesValuesAndNotSpellings) {
  EXPECT_EQ(outcome({}, R"({"a":1.0,"b":"\u0041"})", "\xEF\xBB\xBF{ \"b\":\"A\", \"a\":1 }\n"), "same");
  EXPECT_EQ(outcome({}, "[9007199254740993]", "[9007199254740992]"), "/0: 9007199254740993 -> 9007199254740992");
  EXPECT_EQ(outcome({}, R"({"a":1})", R"({"a":1,"b/c":2})"), "/b~1c: absent -> 2");
  EXPECT_EQ(outcome({}, R"({"a":1})", R"({"a":1,"a":1})"), "/a: absent -> 1");
  EXPECT_EQ(outcome({}, "[1]", "oops"), ": [1] -> oops");
}

TEST(Comparison, LongValuesAreCutAroundTheDifference) {
  const std::string padding(5000, 'x');
  const std::string text = outcome({}, formatted("\"{0}A{0}\"", padding), formatted("\"{0}B{0}\"", padding));
  EXPECT_LT(text.size(), 450U);
  EXPECT_LT(text.find("xAx"), text.find("xBx"));
  EXPECT_NE(text.find("xBx"), std::string::npos);
}

TEST(Comparison, SelectsPartOfTheOutputButPointsIntoAllOfIt) {
  const Rules rules{.select = "/r", .ignore = {"/r/t"}};
  EXPECT_EQ(outcome(rules, R"({"id":1,"r":{"t":1}})", R"({"id":2,"r":{"t":2}})"), "same");
  EXPECT_EQ(outcome(rules, R"({"r":{"a":1}})", R"({"r":{"a":2}})"), "/r/a: 1 -> 2");
  EXPECT_EQ(outcome(rules, R"({"r":1})", "{}"), "/r: 1 -> absent");
  EXPECT_EQ(problem(rules, "{}"), "the output has nothing at --select /r");
}

TEST(Comparison, AnIgnoredValueMayChangeOrVanish) {
  EXPECT_EQ(outcome({.ignore = {"/**/t"}}, R"({"t":1,"a":[{"t":2}]})", R"({"a":[{"t":[]}]})"), "same");
  EXPECT_EQ(outcome({.ignore = {"/0"}}, "[1,2,3]", "[0,2,4]"), "/2: 3 -> 4");
}

TEST(Comparison, AnUnorderedArrayIsABag) {
  const Rules rules{.ignore = {"/*/t"}, .unordered = {"", "/*/s"}};
  EXPECT_EQ(outcome(rules, R"([{"s":[1,2],"t":1},{"s":[0]}])", R"([{"s":[-0.0]},{"t":2,"s":[2,1]}])"), "same");
  EXPECT_EQ(outcome(rules, "[1,1,2]", "[2,1,2]"), "/1: 1 -> 2");
  EXPECT_EQ(outcome(rules, R"([{"k":1,"v":1},{"k":2,"v":2}])", R"([{"k":2,"v":8},{"k":1,"v":9}])"), "/0/v: 1 -> 9");
}

TEST(Comparison, AMereReorderingNamesTheFlagsThatHideIt) {
  EXPECT_EQ(outcome({}, R"({"a":[{"s":[1,2]}]})", R"({"a":[{"s":[2,1]}]})"),
            "/a/0/s: [1,2] -> [2,1] --unordered /a/*/s");
  EXPECT_EQ(outcome({}, "[[1,2],3]", "[[2,1],4]"), "/0/0: 1 -> 2");
}

TEST(Comparison, TheInnermostToleranceWins) {
  const Rules rules{.tolerance = {"/a=b=0", "0.1"}};
  EXPECT_EQ(outcome(rules, R"({"x":[0.3]})", R"({"x":[0.4]})"), "same");
  EXPECT_EQ(outcome(rules, "0.3", "0.40000000000000000001"), ": 0.3 -> 0.40000000000000000001");
  EXPECT_EQ(outcome(rules, R"({"a=b":0.3})", R"({"a=b":0.4})"), "/a=b: 0.3 -> 0.4");
}

TEST(Tolerance, IsExactForAnyExponent) {
  EXPECT_FALSE(close("1e1000000000", "1", "0.5"));
  EXPECT_TRUE(close("1e1000000000", "1e-1000000000", "1e1000000000"));
  EXPECT_FALSE(close("1e1000000000", "-1e-1000000000", "1e1000000000"));
  EXPECT_TRUE(close("1e100000000000000000000", "9e99999999999999999999", "1e99999999999999999999"));
  EXPECT_FALSE(close("1e100000000000000000000", "9e99999999999999999999", "9e99999999999999999998"));
  EXPECT_TRUE(close("1e-100000000000000000000", "0", "1e-99999999999999999999"));
  EXPECT_FALSE(close("1e-100000000000000000000", "0", "1e-200000000000000000000"));
}

TEST(Tolerance, AgreesWithIntegerArithmetic) {
  Random random(1);
  const auto draw = [&](bool may_be_negative) {
    std::int64_t value = static_cast<std::int64_t>(random.below(40)) - (may_be_negative ? 20 : 0);
    const std::uint64_t exponent = random.below(7);
    const std::string text = formatted("{}e{}", value, static_cast<int>(exponent) - 3);
    for (std::uint64_t i = 0; i < exponent; ++i) value *= 10;
    return std::pair(value, text);
  };
  for (int i = 0; i < 20'000; ++i) {
    const auto a = draw(true);
    const auto b = draw(true);
    const auto most = draw(false);
    ASSERT_EQ(close(a.second, b.second, most.second), std::abs(a.first - b.first) <= most.first)
        << a.second << " " << b.second << " " << most.second;
  }
}

using Point = std::array<int, 2>;
using Points = std::array<Point, 4>;

bool some_pairing_fits(const Points& left, Points right, bool flippable) {
  const auto near = [](Point a, Point b) { return std::abs(a[0] - b[0]) <= 1 && std::abs(a[1] - b[1]) <= 1; };
  const auto fit = [&](Point a, Point b) { return near(a, b) || (flippable && near(a, {b[1], b[0]})); };
  std::ranges::sort(right);
  do {
    if (std::ranges::equal(left, right, fit)) return true;
  } while (std::ranges::next_permutation(right).found);
  return false;
}

TEST(Comparison, ToleranceInUnorderedArraysAgreesWithTryingEveryPairing) {
  Random random(2);
  const auto draw = [&](Points& points) {
    Strings texts;
    for (Point& point : points) {
      point = {static_cast<int>(random.below(4)), static_cast<int>(random.below(4))};
      texts.push_back(formatted("[{},{}]", point[0], point[1]));
    }
    return array_of(texts);
  };
  for (int i = 0; i < 4000; ++i) {
    const bool nested = i % 2 == 0;
    Points left{};
    Points right{};
    const std::string before = draw(left);
    const std::string after = draw(right);
    ASSERT_EQ(outcome({.unordered = {nested ? "/**" : ""}, .tolerance = {"1"}}, before, after) == "same",
              some_pairing_fits(left, right, nested))
        << before << after << nested;
  }
}

TEST(Comparison, FindsOneChangeAmongManyShuffledAndJitteredPoints) {
  Random random(3);
  const auto grid = [&] {
    Strings points(20'000);
    for (std::size_t i = 0; i < points.size(); ++i) {
      points[i] = formatted("[{}.0{},{}.0{}]", i / 100, random.below(10), i % 100, random.below(10));
    }
    random.shuffle(std::span(points));
    return points;
  };
  const Rules rules{.unordered = {""}, .tolerance = {"0.1"}};
  Strings points = grid();
  EXPECT_EQ(outcome(rules, array_of(grid()), array_of(points)), "same");
  points[0] = "[0.5,0.5]";
  EXPECT_TRUE(outcome(rules, array_of(grid()), array_of(points)).ends_with("-> 0.5"));
}

TEST(Comparison, WorksAtTheDepthLimitAndBlamesNobodyBeyondIt) {
  const auto nested = [](std::size_t depth, const char* core) {
    return std::string(depth, '[') + core + std::string(depth, ']');
  };
  const Rules rules{.unordered = {"/**"}, .tolerance = {"1"}};
  EXPECT_EQ(outcome(rules, nested(1024, "1,5"), nested(1024, "5,2")), "same");
  EXPECT_TRUE(outcome(rules, nested(1024, "1"), nested(1024, "3")).ends_with(": 1 -> 3"));
  EXPECT_TRUE(Comparison({}).read(nested(2000, "")).beyond_limits);
  EXPECT_EQ(outcome({}, "1", nested(2000, "")), "same");
}

TEST(Comparison, JsonLinesAreAnArray) {
  const Rules rules{.output = OutputKind::jsonl};
  EXPECT_EQ(outcome(rules, "1\r\n\n{\"a\":2}\n", "1.0\n{\"a\":3}"), "/1/a: 2 -> 3");
  EXPECT_EQ(outcome(rules, "", "1"), "/0: absent -> 1");
  EXPECT_TRUE(problem(rules, "1\n2,3\n").starts_with("the output is not JSON Lines: output:2:2"));
}

TEST(Comparison, TextIsComparedByLine) {
  const Rules text{.output = OutputKind::text};
  EXPECT_EQ(outcome(text, "a\nb\n", "a\nc\n"), "line 2: b -> c");
  EXPECT_EQ(outcome(text, "a\n", "a\n\n"), "line 2: absent -> ");
  EXPECT_EQ(outcome(text, "a\n", "a"), "line 1: a\n -> a");
  EXPECT_EQ(outcome(text, "a\nb\n", "b\na\n"), "line 1: a -> b --output unordered-lines");
  const Rules unordered{.output = OutputKind::unordered_lines};
  EXPECT_EQ(outcome(unordered, "a\nb\n", "b\na"), "same");
  EXPECT_EQ(outcome(unordered, "a\nb\nb\n", "b\na\n"), "line 3: b -> absent");
  EXPECT_EQ(outcome({.output = OutputKind::none}, "a", "b"), "same");
}

TEST(Comparison, ABaselineThatIsNotJsonSaysWhichOutputFits) {
  EXPECT_NE(problem({}, "1\n2\n").find("--output jsonl"), std::string::npos);
  EXPECT_NE(problem({}, "ok\x1b[0m").find("--output text"), std::string::npos);
  EXPECT_EQ(problem({}, "ok\x1b[0m").find('\x1b'), std::string::npos);
  EXPECT_NE(problem({}, "\n").find("--output none"), std::string::npos);
  EXPECT_NE(problem({.output = OutputKind::jsonl}, "[\n1\n]").find("--output json "), std::string::npos);
}

TEST(Comparison, ABadOrContradictoryRuleIsRefusedByName) {
  EXPECT_TRUE(refusal({.ignore = {"time"}}).starts_with("--ignore: 'time' is not a JSON Pointer"));
  EXPECT_TRUE(refusal({.select = "r"}).starts_with("--select: "));
  for (const char* const bad : {"-1", "/a", "/a=", "nan", "a=1"}) {
    EXPECT_TRUE(refusal({.tolerance = {bad}}).starts_with("--tolerance: ")) << bad;
  }
  EXPECT_EQ(refusal({.output = OutputKind::text, .ignore = {"/a"}}), "--ignore /a needs --output json or jsonl");
  EXPECT_TRUE(refusal({.select = "/r/a", .ignore = {"/r"}}).starts_with("--ignore /r leaves nothing to compare"));
  const Rules indexed{.ignore = {"/a/0"}, .unordered = {"/**"}};
  EXPECT_TRUE(problem(indexed, R"({"a":[1]})").starts_with("--ignore /a/0 names a position"));
  EXPECT_EQ(problem(indexed, R"({"a":{"0":1}})"), "");
}

TEST(Comparison, ARuleMatchesOnlyWhereItHasAnEffect) {
  const Comparison comparison(
      {.select = "/r", .ignore = {"/id", "/r/s"}, .unordered = {"/r/s", "/r/*"}, .tolerance = {"1", "/r/s=1"}});
  EXPECT_EQ(comparison.all_rules().size(), 6U);
  EXPECT_EQ(comparison.rules_matching(comparison.read(R"({"id":1,"r":{"s":"x","a":[1]}})")),
            (Strings{"--ignore /r/s", "--unordered '/r/*'", "--tolerance 1"}));
}

TEST(Instability, PrefersUnorderedAndIgnoresOnlyWhatChanges) {
  EXPECT_EQ(settling({}, {"[1]", "[1.0]"}), "");
  EXPECT_EQ(settling({}, {R"({"a":[{"k":1,"t":1},{"k":2,"t":2}],"b":[1,2]})",
                          R"({"a":[{"k":2,"t":3},{"k":1,"t":4}],"b":[1,2]})"}),
            "--ignore /a/*/t --unordered /a");
  EXPECT_EQ(settling({}, {R"({"a":[[1,2],[3,4]]})", R"({"a":[[3,4],[1,2]]})", R"({"a":[[2,1],[3,4]]})"}),
            "--unordered /a --unordered /a/*");
  EXPECT_EQ(settling({}, {R"([{"k":1,"w":1},{"k":2,"w":2}])", R"([{"k":1,"w":2},{"k":2,"w":1}])"}), "--ignore /*/w");
  EXPECT_EQ(settling({}, {R"({"m":{"x1":1},"n":1})", R"({"m":{"y2":1}})"}), "--ignore /m/* --ignore /n");
  EXPECT_EQ(settling({.tolerance = {"1"}}, {R"({"a":1,"b":1})", R"({"a":2,"b":3})"}), "--ignore /b");
}

TEST(Instability, NeverSuggestsIgnoringEverything) {
  EXPECT_EQ(instability({}, {"1", "2"}).places, Strings{"the whole output"});
  EXPECT_EQ(instability({}, {"1", "oops"}).places, Strings{"the whole output"});
  EXPECT_EQ(instability({}, {"1", "2"}).flags, Strings{});
  EXPECT_EQ(instability({}, {"[1]", "[2]"}).flags, Strings{});
}

TEST(Instability, NamesTheLinesOfText) {
  const Rules rules{.output = OutputKind::text};
  EXPECT_EQ(instability(rules, {"a\n1\nb\n2\n", "a\n3\nb\n4\n"}).places, (Strings{"line 2", "line 4"}));
  EXPECT_EQ(instability(rules, {"a\nb\n", "b\na\n"}).flags, (Strings{"--output", "unordered-lines"}));
}

std::string random_value(Random& random, int depth) {
  const std::uint64_t kind = depth == 0 ? 0 : random.below(3);
  if (kind == 0) return std::to_string(random.below(2));
  Strings parts(1 + random.below(3));
  for (std::size_t i = 0; i < parts.size(); ++i) {
    parts[i] = (kind == 1 ? "" : formatted("\"m{}\":", i)) + random_value(random, depth - 1);
  }
  return kind == 1 ? array_of(parts) : formatted("{{{}}}", joined(parts, ","));
}

TEST(Instability, TheFlagsSettleAnySamples) {
  Random random(4);
  for (int i = 0; i < 2000 && !HasFailure(); ++i) {
    Strings elements{random_value(random, 3), random_value(random, 3), random_value(random, 2)};
    Strings outputs(3);
    for (std::string& output : outputs) {
      if (random.below(3) == 0) elements[0] = random_value(random, 2);
      random.shuffle(std::span(elements));
      output = formatted(R"({{"a":{},"b":{}}})", array_of(elements), random_value(random, 1));
    }
    SCOPED_TRACE(joined(outputs, "\n"));
    settling({}, outputs);
  }
}

}  // namespace
}  // namespace jostle::compare
