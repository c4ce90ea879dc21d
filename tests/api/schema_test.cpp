// What a schema adds to `fuzz` and `probe`, on functions with planted faults.
#include "jostle/schema.hpp"

#include <gmock/gmock.h>

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "jostle/fuzz.hpp"
#include "jostle/probe.hpp"
#include "json/parse.hpp"
#include "schema/compile.hpp"
#include "schema/validate.hpp"

namespace jostle {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

constexpr std::string_view parcel = R"({"id": 7, "weight": 2})";
constexpr std::string_view parcel_rules = R"({
  "type": "object", "required": ["id", "weight"], "additionalProperties": false,
  "properties": {
    "id": {"type": "integer", "minimum": 1, "maximum": 9999},
    "weight": {"type": "integer", "minimum": 1, "maximum": 317},
    "service": {"enum": ["post", "courier", "zeppelin"]},
    "insured": {"type": "integer", "minimum": 5, "maximum": 5},
    "sent": {"type": "string", "format": "date"}}})";

struct Declined {};

using Member = std::function<std::string(std::string_view name)>;

/// A program that refuses what breaks `rules`, and then does `work` with the texts of the members.
Function checking(const std::string& rules, const std::function<std::string(const Member&)>& work = {}) {
  const auto compiled = std::make_shared<schema::Schema>(schema::compile(rules));
  return [compiled, work](std::string_view text) {
    const std::optional<json::Document> input = json::try_parse(std::string(text)).document;
    if (!input || validity(*compiled, compiled->root, {&*input}) != schema::Validity::valid) throw Declined();
    const Member member = [&](std::string_view name) {
      const auto id = input->member(json::root, name);
      return std::string(id ? input->text(*id) : "");
    };
    return work ? work(member) : "1";
  };
}

std::string parcel_rules_with(std::string_view from, std::string_view to) {
  std::string rules(parcel_rules);
  return rules.replace(rules.find(from), from.size(), to);
}

FuzzOptions by_schema() { return {.max_cases = 600, .schema = Schema(parcel_rules)}; }

FuzzOptions with_both_rules() {
  FuzzOptions options = by_schema();
  options.must_reject = {"invalid"};
  options.must_accept = {"valid"};
  return options;
}

const Function grounded = checking(std::string(parcel_rules), [](const Member& member) {
  if (member("service") == R"("zeppelin")") throw std::logic_error("no airfield");
  return "1";
});

TEST(Schemas, ACrashBehindAMemberThatTheFixtureLacksIsOneValidEdit) {
  const Report report = fuzz(parcel, grounded, by_schema());
  ASSERT_EQ(report.findings.size(), 1U) << report;
  EXPECT_EQ(report.findings[0].input, R"({"id": 7, "weight": 2,"service":"zeppelin"})");
  EXPECT_EQ(report.findings[0].validity, "valid");
  EXPECT_EQ(report.findings[0].rarity, "everyday");
}

TEST(Schemas, AProgramThatFollowsItsSchemaKeepsBothRules) {
  const Report report = fuzz(parcel, checking(std::string(parcel_rules)), with_both_rules());
  EXPECT_TRUE(report.passed()) << report;
  ASSERT_EQ(report.hints.size(), 1U) << report;
  EXPECT_EQ(report.hints[0].validity, "wrong-format");
}

TEST(Schemas, EachRuleThatIsNotEnforcedIsOneFinding) {
  const std::string lax = parcel_rules_with(R"("required": ["id", "weight"])", R"("required": [])");
  const Report report = fuzz(parcel, checking(lax), with_both_rules());
  ASSERT_EQ(report.findings.size(), 2U) << report;
  EXPECT_THAT(report.text, HasSubstr(R"(breaks #/required: it lacks "id")"));
  EXPECT_THAT(report.text, HasSubstr(R"(breaks #/required: it lacks "weight")"));
}

TEST(Schemas, ABoundThatIsTooStrictIsOneFinding) {
  const Report report = fuzz(parcel, checking(parcel_rules_with("317", "316")), with_both_rules());
  ASSERT_EQ(report.findings.size(), 1U) << report;
  EXPECT_EQ(report.findings[0].outcome, "rejected");
  EXPECT_EQ(report.findings[0].input, R"({"id": 7, "weight": 317})");
  EXPECT_THAT(report.text, HasSubstr("#/properties/weight allows this"));
}

TEST(Schemas, RefusingAHugeValueBreaksNoPromise) {
  const Function limited = [](std::string_view text) {
    if (text.size() > 60'000 || !json::try_parse(std::string(text), {.max_depth = 100}).document) throw Declined();
    return "1";
  };
  const Report report = fuzz(R"(["a"])", limited, {.schema = Schema("true"), .must_accept = {"valid"}});
  EXPECT_TRUE(report.passed()) << report;
}

TEST(Schemas, OutputThatBreaksItsSchemaIsAFinding) {
  const Function price = checking(std::string(parcel_rules), [](const Member& member) {
    return member("service") == R"("courier")" ? R"({"price": null})" : R"({"price": 4})";
  });
  FuzzOptions options = by_schema();
  options.output_schema = Schema(R"({"properties": {"price": {"type": "number"}}})");
  const Report report = fuzz(parcel, price, options);
  ASSERT_EQ(report.findings.size(), 1U) << report;
  EXPECT_EQ(report.findings[0].outcome, "invalid-output");
  EXPECT_THAT(report.text, HasSubstr("the output breaks #/properties/price/type at /price"));

  options.output_schema = Schema(R"({"required": ["total"]})");
  const Report untested = fuzz(parcel, price, options);
  EXPECT_FALSE(untested.tested);
  EXPECT_THAT(untested.text, HasSubstr("output for the fixture as it is breaks #/required"));
}

TEST(Schemas, WithoutAFixtureWhatCrashedBeforeTheBaselineIsAFinding) {
  const Function needs_service = checking(std::string(parcel_rules), [](const Member& member) {
    if (member("service").empty()) throw std::logic_error("no service");
    return "1";
  });
  FuzzOptions options = by_schema();
  options.max_cases = 3;
  const Report report = fuzz("", needs_service, options);
  ASSERT_EQ(report.findings.size(), 1U) << report;
  EXPECT_THAT(report.findings[0].baseline, HasSubstr("service"));
  EXPECT_EQ(report.findings[0].validity, "valid");
}

TEST(Schemas, TextIsAnAnswerUnlessThereIsAnOutputSchema) {
  const Function wordy = checking(std::string(parcel_rules), [](const Member&) { return "on its way"; });
  FuzzOptions options = by_schema();
  options.max_cases = 5;
  const Report report = fuzz("", wordy, options);
  EXPECT_TRUE(report.passed()) << report;
  EXPECT_LT(report.runs, 20U);
  options.output_schema = Schema("true");
  EXPECT_FALSE(fuzz(parcel, wordy, options).tested);
}

TEST(Schemas, AProgramThatAcceptsNoDocumentIsNotTested) {
  const Report report = fuzz("", checking("false"), by_schema());
  EXPECT_FALSE(report.tested);
  EXPECT_THAT(report.text, HasSubstr("the program accepts none of the first"));
}

TEST(Schemas, MinimizingKeepsAValidInputValid) {
  const Function careless = checking(R"({"type": "object"})", [](const Member& member) {
    if (member("service") == R"("zeppelin")") throw std::logic_error("no airfield");
    return "1";
  });
  FuzzOptions options = by_schema();
  options.minimize = true;
  const Report report = fuzz(R"({"id": 7, "weight": 2, "insured": 5, "service": "post"})", careless, options);
  ASSERT_EQ(report.findings.size(), 1U) << report;
  EXPECT_EQ(report.findings[0].input, R"({"id": 7, "weight": 2, "service": "zeppelin"})");
}

TEST(Schemas, ARuleThatNoCaseCouldTestIsAnError) {
  const Report invalid = fuzz(R"({"id": 0, "weight": 2})", checking("true"), with_both_rules());
  EXPECT_FALSE(invalid.tested);
  EXPECT_THAT(invalid.text, HasSubstr("needs a valid fixture, and this one breaks #/properties/id/minimum at /id"));
  const Report elsewhere = fuzz(
      parcel, grounded, {.at = {"/weight"}, .must_reject = {"invalid"}, .schema = Schema(R"({"required": ["id"]})")});
  EXPECT_THAT(elsewhere.text, HasSubstr("no rule to break at the chosen places"));
  const auto refusal = [](const char* text) { return ThrowsMessage<Error>(HasSubstr(text)); };
  EXPECT_THAT([] { fuzz(parcel, grounded, {.must_reject = {"invalid"}}); }, refusal("needs --schema"));
  EXPECT_THAT([] { fuzz(parcel, grounded, {.must_reject = {"invalid"}, .schema = Schema("true")}); },
              refusal("no case tests --must-reject invalid"));
}

TEST(Schemas, SparedPlacesStayAsTheyAre) {
  const Function watchful = [](std::string_view text) {
    const std::optional<json::Document> input = json::try_parse(std::string(text)).document;
    if (!input || input->kind(json::root) != json::Kind::object) throw Declined();
    const auto id = input->member(json::root, "id");
    if (!id || input->text(*id) != "7") throw std::logic_error("another parcel");
    return "1";
  };
  FuzzOptions options = by_schema();
  options.only = {"schema"};
  options.except = {"/id"};
  EXPECT_TRUE(fuzz(parcel, watchful, options).passed());
  options.except.clear();
  EXPECT_FALSE(fuzz(parcel, watchful, options).passed());
}

TEST(Schemas, FindingsDoNotDependOnTheJobs) {
  FuzzOptions options = with_both_rules();
  const Function lax = checking(R"({"type": "object"})");
  const auto inputs = [&](unsigned jobs) {
    options.jobs = jobs;
    std::vector<std::string> all;
    for (const Finding& finding : fuzz(parcel, lax, options).findings) all.push_back(finding.id + finding.input);
    return all;
  };
  const std::vector<std::string> alone = inputs(1);
  EXPECT_GT(alone.size(), 10U);
  EXPECT_EQ(inputs(4), alone);
}

TEST(Schemas, ProbeRespellsMembersThatTheFixtureLacks) {
  const Function misreads = checking(
      "true", [](const Member& member) { return member("insured").empty() || member("insured") == "5" ? "1" : "0"; });
  EXPECT_TRUE(probe(parcel, misreads).passed());
  const Report report = probe(parcel, misreads, {.schema = Schema(parcel_rules)});
  ASSERT_EQ(report.findings.size(), 1U) << report;
  EXPECT_EQ(report.findings[0].baseline, R"({"id": 7, "weight": 2,"insured":5})");
}

TEST(Schemas, DocumentsAndEditsNameTheRuleThatTheyBreak) {
  const Schema schema(parcel_rules);
  const Function strict = checking(std::string(parcel_rules));
  for (const auto& all : {documents(schema, {.count = 30}), edits(schema, parcel, {.count = 30})}) {
    EXPECT_GT(all.size(), 8U);
    for (const SchemaDocument& made : all) {
      EXPECT_NO_THROW(strict(made.json));
      EXPECT_THAT(made.rule, IsEmpty());
    }
  }
  for (const auto& all : {documents(schema, {.invalid = true}), edits(schema, parcel, {.invalid = true})}) {
    EXPECT_EQ(all.size(), 10U);
    for (const SchemaDocument& made : all) {
      EXPECT_THROW(strict(made.json), Declined);
      EXPECT_THAT(made.rule, HasSubstr(made.keyword));
    }
  }
}

}  // namespace
}  // namespace jostle
