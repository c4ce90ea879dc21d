// Which cases `fuzz` sends, and what it makes of their failures, on functions with planted faults.
#include "jostle/fuzz.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>
#include <stdexcept>

#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"

namespace jostle {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::ThrowsMessage;
using testing::UnorderedElementsAre;

constexpr std::string_view invoice = R"({"id": 7, "name": "tea", "coupon": null, "discount": 0, "lines": [1, 2]})";

struct Refusal {};

/// A document as a program under test reads it.
class Read {
 public:
  explicit Read(std::string_view text) : parsed_(json::try_parse(std::string(text))) {
    if (!parsed_.document) throw Refusal();
  }

  /// The text of the value, or nothing.
  std::string_view operator[](std::string_view pointer) const {
    const auto id = json::resolve(*parsed_.document, json::parse_pointer(pointer));
    return id ? parsed_.document->text(*id) : "";
  }

 private:
  json::Parsed parsed_;
};

/// Crashes where `is_fault` holds.
Function crashing_if(const std::function<bool(const Read&)>& is_fault) {
  return [is_fault](std::string_view text) -> std::string {
    if (is_fault(Read(text))) throw std::out_of_range("planted");
    return "1";
  };
}

const Function sound = crashing_if([](const Read&) { return false; });

std::vector<std::string> cases_of(std::string_view fixture, const FuzzOptions& options) {
  std::vector<std::string> sent;
  const auto record = [&](std::string_view text) { return sound(sent.emplace_back(text)); };
  fuzz(fixture, record, options);
  // The baseline twice and the control come before them, and the baseline after.
  return {sent.begin() + 3, sent.end() - 1};
}

std::vector<std::string> families_in(const Report& report) {
  std::vector<std::string> families;
  families.reserve(report.findings.size());
  for (const Finding& finding : report.findings) families.push_back(finding.family);
  return families;
}

TEST(Fuzz, ARefusalIsNoFinding) {
  const Report report = fuzz(invoice, sound);
  EXPECT_TRUE(report.passed()) << report;
  EXPECT_EQ(report.runs, 1004U);
}

TEST(Fuzz, AFunctionMayReturnText) {
  const auto measure = [](std::string_view text) { return std::to_string(text.size()) + " bytes"; };
  const Report report = fuzz(invoice, measure, {.max_cases = 20});
  EXPECT_TRUE(report.passed()) << report;
}

TEST(Fuzz, ACrashIsOneFindingWithThePlainestMutationThatShowsIt) {
  const Report report = fuzz(invoice, crashing_if([](const Read& read) { return read["/name"].starts_with('['); }));
  ASSERT_THAT(families_in(report), ElementsAre("empty-array")) << report;
  EXPECT_EQ(report.findings[0].outcome, "crashed");
  EXPECT_EQ(report.findings[0].input_pointer, "/name");
  EXPECT_EQ(report.findings[0].baseline, invoice);
}

TEST(Fuzz, FindsAFaultThatNeedsAMemberGoneAndItsSiblingSet) {
  const auto program = crashing_if([](const Read& read) {
    return read["/coupon"].starts_with('"') && read["/discount"].empty() && read["/discount_"].empty();
  });
  EXPECT_THAT(families_in(fuzz(invoice, program)), ElementsAre("remove+set-string"));
}

TEST(Fuzz, AStackIsShrunkToTheMutationsThatItNeeds) {
  const auto program = crashing_if([](const Read& read) { return read["/id"] == "99" && read["/name"] == "true"; });
  const Report report = fuzz(invoice, program, {.only = {"classic"}, .max_cases = 20'000});
  ASSERT_EQ(report.findings.size(), 1U) << report;
  EXPECT_EQ(report.findings[0].input, R"({"id": 99, "name": true, "coupon": null, "discount": 0, "lines": [1, 2]})");
}

TEST(Fuzz, MinimizeDropsWhatTheCrashDoesNotNeed) {
  const auto program = crashing_if([](const Read& read) { return read["/discount"] == "-1"; });
  const Report report = fuzz(invoice, program, {.minimize = true});
  EXPECT_THAT(report.findings, ElementsAre(Field(&Finding::input, R"({"discount": -1})")));
}

TEST(Fuzz, SingleMutantsComeOnceEachAndStacksAreValid) {
  const std::vector<std::string> sent =
      cases_of(invoice, {.only = {"valid"}, .skip = {"long-array"}, .max_cases = 3000});
  EXPECT_EQ(std::set(sent.begin(), sent.begin() + 200).size(), 200U);
  for (const std::string& text : sent) EXPECT_TRUE(json::try_parse(text, {.max_depth = 5000}).document) << text;
}

TEST(Fuzz, AShortRunOnManyRecordsReachesTheMemberAfterThem) {
  std::string records = R"({"rows": [)";
  for (int i = 0; i < 500; ++i) records += R"({"a": 1, "b": "x"},)";
  records += R"({}], "last": 5})";
  const auto program = crashing_if([](const Read& read) { return read["/last"] == "0"; });
  EXPECT_THAT(families_in(fuzz(records, program, {.max_cases = 150})), ElementsAre("zero"));
}

TEST(Fuzz, TheCasesDependOnTheSeedAndNotOnTheirNumber) {
  const std::vector<std::string> few = cases_of(invoice, {.seed = 2, .max_cases = 50});
  const std::vector<std::string> many = cases_of(invoice, {.seed = 2, .max_cases = 500});
  EXPECT_TRUE(std::equal(few.begin(), few.end(), many.begin()));
  EXPECT_NE(few, cases_of(invoice, {.seed = 3, .max_cases = 50}));
}

TEST(Fuzz, AtAndExceptLimitThePlaces) {
  for (const std::string& text : cases_of(invoice, {.only = {"valid"}, .at = {"/lines"}, .except = {"/lines/0"}})) {
    EXPECT_TRUE(text.starts_with(invoice.substr(0, invoice.find(", \"lines")))) << text;
  }
  EXPECT_EQ(cases_of(invoice, {.only = {"set-number"}, .at = {"/id"}}).size(), 2U);
}

TEST(Fuzz, FindingsDoNotDependOnTheNumberOfJobs) {
  const auto program = crashing_if([](const Read& read) { return read["/id"].size() > 9 || read["/lines/1"] == "0"; });
  const auto inputs = [&](unsigned jobs) {
    std::vector<std::string> found;
    for (const Finding& finding : fuzz(invoice, program, {.jobs = jobs}).findings)
      found.push_back(finding.id + finding.input);
    return found;
  };
  EXPECT_EQ(inputs(1).size(), 1U);
  EXPECT_EQ(inputs(1), inputs(4));
}

TEST(Fuzz, NoMutationIsBlamedForRandomCrashes) {
  for (unsigned seed = 1; seed <= 20; ++seed) {
    std::mt19937 random(seed);
    // The first two runs are the baseline's, and a crash there would leave the program untested.
    int runs = 0;
    const Report report = fuzz(invoice, crashing_if([&](const Read&) { return ++runs > 2 && random() % 10 == 0; }));
    EXPECT_TRUE(report.findings.empty()) << report;
    EXPECT_THAT(report.text, AllOf(HasSubstr("1000 cases"), HasSubstr("crashed now and then")));
  }
}

TEST(Fuzz, AnAbsurdOptionIsAnErrorThatNamesItsField) {
  const auto naming = [](const char* field) { return ThrowsMessage<Error>(HasSubstr(field)); };
  EXPECT_THAT([] { fuzz(invoice, sound, {.max_cases = 0}); }, naming("max_cases"));
  EXPECT_THAT([] { fuzz(invoice, sound, {.max_time = std::chrono::seconds(-1)}); }, naming("max_time"));
  EXPECT_THAT([] { fuzz(invoice, sound, {.jobs = 5000}); }, naming("jobs"));
  EXPECT_THAT([] { fuzz(invoice, sound, {.timeout = std::chrono::seconds(0)}); }, naming("timeout"));
}

TEST(Promises, EachBrokenOneIsOneFinding) {
  const auto program = [](std::string_view text) -> std::string {
    if (!Read(text)["/name"].starts_with('"')) throw Refusal();
    return "1";
  };
  const Report report =
      fuzz(invoice, program,
           {.must_reject = {"malformed", "remove:/name", "retype:/name", "remove:/id", "retype:/lines/*"}});
  EXPECT_THAT(report.findings,
              UnorderedElementsAre(AllOf(Field(&Finding::family, "remove"), Field(&Finding::input_pointer, "/id")),
                                   Field(&Finding::input_pointer, "/lines/0")))
      << report;
  for (const Finding& finding : report.findings) EXPECT_EQ(finding.outcome, "not-rejected");
}

TEST(Hints, AreListedApartAndFailOnlyAtTheirLevel) {
  const auto program = [](std::string_view text) { return text.find("NaN") != std::string::npos ? "1" : sound(text); };
  const Report report = fuzz(invoice, program);
  EXPECT_TRUE(report.passed()) << report;
  ASSERT_EQ(report.hints.size(), 1U);
  EXPECT_EQ(report.hints[0].outcome, "lenient");
  EXPECT_EQ(report.hints[0].rarity, "unusual");
  EXPECT_EQ(report.hints[0].rule, "--must-reject malformed");
  ASSERT_FALSE(report.replies.empty());
  EXPECT_GT(report.replies[0].count, 100U);
  EXPECT_FALSE(fuzz(invoice, program, {.fail_on = "hint"}).passed());
}

TEST(Promises, ALenientParserHasOneFindingThatNamesEachLeniency) {
  const auto program = [](std::string_view text) {
    return text.find("NaN") != std::string::npos || text.find("/*") != std::string::npos ? "1" : sound(text);
  };
  const Report report = fuzz(invoice, program, {.must_reject = {"malformed"}});
  EXPECT_EQ(report.findings.size(), 1U);
  EXPECT_THAT(report.text, testing::ContainsRegex("fails with  (nan, comment|comment, nan)"));
}

TEST(Promises, AnUnknownMemberMustNotChangeTheResult) {
  const auto program = [](std::string_view text) { return std::to_string(Read(text)["/__proto__"].empty()); };
  EXPECT_TRUE(fuzz(invoice, program).passed());
  EXPECT_THAT(fuzz(invoice, program, {.ignores_unknown = true, .max_cases = 20}).findings,
              ElementsAre(AllOf(Field(&Finding::family, "special-name"), Field(&Finding::outcome, "changed"))));
}

TEST(Promises, OneThatNoCaseWouldTestIsAnError) {
  const auto refusal = [](const char* words) { return ThrowsMessage<Error>(HasSubstr(words)); };
  EXPECT_THAT([] { fuzz(invoice, sound, {.must_reject = {"remove:/idd"}}); }, refusal("remove:/idd matches nothing"));
  EXPECT_THAT([] { fuzz(invoice, sound, {.must_reject = {"remove"}}); }, refusal("expected malformed, remove:PATTERN"));
  EXPECT_THAT([] { fuzz(invoice, sound, {.only = {"zero"}, .must_reject = {"malformed"}}); }, refusal("no mutagen"));
  EXPECT_THAT([] { fuzz(invoice, sound, {.at = {"/name"}, .must_reject = {"retype:/id"}}); }, refusal("no case tests"));
  EXPECT_THAT([] { fuzz(invoice, sound, {.only = {"zero"}, .must_reject = {"retype:/id"}}); },
              refusal("no case tests"));
  EXPECT_THAT([] { fuzz(invoice, sound, {.at = {"/name"}, .ignores_unknown = true}); }, refusal("no case tests"));
}

TEST(Generated, ADocumentIsWhittledDownToWhatFails) {
  const auto program = [](std::string_view text) {
    const std::string result = sound(text);
    if (text.find("\\f") != std::string::npos) throw std::out_of_range("planted");
    return result;
  };
  const Report report = fuzz(invoice, program, {.generate = 2000, .max_cases = 100});
  EXPECT_THAT(report.findings, ElementsAre(Field(&Finding::input, R"("\f")"))) << report;
}

TEST(Generated, AByteMutantThatIsStillJsonNeedNotBeRefused) {
  const Report report = fuzz(invoice, sound, {.generate = 300, .must_reject = {"malformed"}, .max_cases = 4000});
  EXPECT_TRUE(report.passed()) << report;
}

}  // namespace
}  // namespace jostle
