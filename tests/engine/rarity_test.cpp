// How rare a finding is, which findings fail a run, and which failures are one finding.
#include <csignal>
#include <set>

#include "engine/fuzzed.hpp"

namespace jostle::engine {
namespace {

using finding::FailOn;
using finding::Status;
using testing::ElementsAre;

using Rare = Fuzzed;

std::vector<std::string> rarities(const std::vector<Finding>& findings) {
  std::vector<std::string> names;
  names.reserve(findings.size());
  for (const Finding& one : findings) names.emplace_back(one.rarity ? name_of(*one.rarity) : "none");
  return names;
}

TEST_F(Rare, FindingsAreSortedByRarity) {
  const auto report = run([](const Call& call) -> std::optional<Step> {
    if (call.has("1e400")) return dies_by(SIGFPE);
    if (call.has(R"("count":true)")) return dies_by(SIGABRT);
    return when(call.has("\U0001F600"), dies_by(SIGSEGV));
  });
  EXPECT_THAT(rarities(report.findings), ElementsAre("everyday", "unusual", "extreme"));
}

TEST_F(Rare, AFindingBelowTheLevelIsReportedButPasses) {
  const auto fault = [](const Call& call) { return when(call.has(R"("count":true)"), dies_by(SIGABRT)); };
  for (const FailOn level : {FailOn::everyday, FailOn::unusual, FailOn::extreme, FailOn::hint}) {
    settings.fail_on = level;
    const auto report = run(fault);
    EXPECT_EQ(report.findings.size(), 1U);
    EXPECT_EQ(report.status(), level == FailOn::everyday ? Status::passed : Status::failed);
  }
}

TEST_F(Rare, NoOrdinaryClientEmptiesTheWholeDocumentOrNullsARow) {
  const auto fault = [](const Call& call) {
    return when(call.bytes == "{}" || call.has("[null,[2]]"), dies_by(call.bytes == "{}" ? SIGABRT : SIGSEGV));
  };
  EXPECT_THAT(rarities(run(fault, R"({"a":[[1],[2]],"b":1,"c":2})").findings), ElementsAre("unusual", "unusual"));
}

TEST_F(Rare, TheCommonestInputBecomesTheEvidenceThoughItComesLater) {
  const auto report = run([](const Call& call) {
    return when(call.has(R"("count":true)") || call.has(R"("count":-1,)"), dies_by(SIGABRT));
  });
  ASSERT_THAT(rarities(report.findings), ElementsAre("everyday"));
  EXPECT_EQ(report.findings[0].family, "minus-one");
}

TEST_F(Rare, TwoEverydayEditsAreBetterEvidenceThanAnExtremeOne) {
  const auto report = run([](const Call& call) {
    return when(call.has("1e400") || call.bytes == R"({"count":null,"price":21.0})", dies_by(SIGABRT));
  });
  ASSERT_THAT(rarities(report.findings), ElementsAre("everyday"));
  EXPECT_EQ(report.findings[0].edits, 2U);
}

TEST_F(Rare, AnExtremeSizeIsCutToACommonerOneThatFails) {
  settings.only = {"long-string"};
  const auto report = run([](const Call& call) { return when(call.bytes.size() > 512, dies_by(SIGSEGV)); });
  ASSERT_THAT(rarities(report.findings), ElementsAre("everyday"));
  EXPECT_LT(report.findings[0].input.bytes.size(), 1100U);
}

TEST_F(Rare, ADepthThatOnlyATestSendsStaysExtreme) {
  const auto report = run([](const Call& call) { return when(depth_of(call) > 1000, dies_by(SIGSEGV)); });
  EXPECT_THAT(rarities(report.findings), ElementsAre("extreme"));
}

/// A program that writes each member as a line of text, in the input's order and spelling.
class Converter : public BothCommands {
 protected:
  finding::Report convert(std::string_view ends_of_a_value) {
    settings.only = {"everyday,number,order"};
    settings.max_cases.reset();
    settings.setup.rules.output = compare::OutputKind::text;
    return run(process, [&](const Call& call) {
      const json::Document document = json::parse(std::string(call.bytes), "the input");
      std::string text;
      for (const json::TokenId id : document.children(json::root)) {
        const std::string_view value = document.text(id);
        const bool is_number = document.kind(id) == json::Kind::number;
        text.append(document.content(id - 1)).append(" ");
        text.append(is_number ? value.substr(0, value.find_first_of(ends_of_a_value)) : value).append("\n");
      }
      return std::optional(answers(text));
    });
  }
};
INSTANTIATE_TEST_SUITE_P(Engine, Converter, testing::Values("probe"));

TEST_P(Converter, WhatItOnlyRepeatsIsUnusual) {
  EXPECT_THAT(rarities(convert("").findings), ElementsAre("unusual", "unusual"));
}

TEST_P(Converter, ANumberThatItMisreadsIsNotHiddenByOneThatItRepeats) {
  const auto report = convert("eE");
  ASSERT_THAT(rarities(report.findings), ElementsAre("everyday", "unusual"));
  EXPECT_EQ(report.findings[0].changes.at(0).after, "2.1e1");
  EXPECT_THAT(report.findings[0].written_by, testing::IsEmpty());
}

std::optional<Step> takes_anything(const Call& call) { return answers(call.bytes == order ? "1" : "2"); }

TEST_F(Rare, AllMalformedTextThatIsNotRefusedIsOneFinding) {
  promises.must_reject = {"malformed"};
  const auto report = run(takes_anything);
  ASSERT_EQ(report.findings.size(), 1U);
  EXPECT_GE(report.findings[0].spellings.size(), 12U);
  EXPECT_THAT(report.hints, testing::IsEmpty());
}

/// The ids are those that tests/golden/released_ids.txt has for two functions, whose findings are now joined.
class Joined : public Fuzzed {
 protected:
  void accept(const std::set<std::string>& ids) {
    name = "function";
    settings.store.has_accepted = [ids](const std::string& id) { return ids.contains(id); };
    settings.store.is_accepted = [ids](const std::string& id, const std::string& /*shape*/,
                                       const std::string& /*mutagen*/) { return ids.contains(id); };
  }

  static std::set<std::string> ids_of(const std::vector<Finding>& findings) {
    std::set<std::string> ids;
    for (const Finding& one : findings) ids.insert(one.id);
    return ids;
  }
};

TEST_F(Joined, ReleasedIdsOfMutagensStillMatchAndHideNoOtherKind) {
  const std::set<std::string> released{"00a107f9", "1dbe3459", "21cb491a"};
  accept(released);
  promises = {.must_reject = {"malformed"}, .ignores_unknown = true};
  const auto report = run(takes_anything);
  EXPECT_EQ(ids_of(report.accepted), released);
  EXPECT_THAT(summary(report.findings), ElementsAre("changed ", testing::StartsWith("not-rejected")));
}

TEST_F(Joined, ReleasedIdsOfGeneratedTextsStillMatch) {
  const std::set<std::string> released{"00a107f9", "03286ce8", "42c832bf", "c135a11a", "e230e237"};
  accept(released);
  promises = {.must_reject = {"malformed"}, .generate = 60};
  settings.only = {"nan"};
  settings.max_cases = 200;
  EXPECT_EQ(ids_of(run(takes_anything).accepted), released);
}

TEST_F(Rare, AProgramThatRefusesAllUnknownMembersHasOneFinding) {
  promises.ignores_unknown = true;
  const auto report = run([](const Call& call) { return when(call.has(":21.0,"), refuses()); });
  EXPECT_THAT(summary(report.findings), ElementsAre("rejected "));
}

}  // namespace
}  // namespace jostle::engine
