#include "finding/same_cause.hpp"

#include <gmock/gmock.h>

namespace jostle::finding {
namespace {

using oracle::Outcome;
using testing::ElementsAre;

constexpr Outcome changed{"changed"};

Finding found(std::string id, std::string family, Outcome outcome, const std::string& pointer, Misread misread = {}) {
  Finding finding{.id = std::move(id), .family = std::move(family), .rarity = Rarity::everyday, .edits = 1};
  finding.place = Place{"in.json", pointer, pointer, {1, pointer.size()}};
  finding.changes = {Change{.pointer = pointer}};
  finding.misread = std::move(misread);
  finding.verdict = {.outcome = outcome, .replies = {target::Reply{}}};
  return finding;
}

Finding crash_in(std::string id, std::string family, std::string signature) {
  Finding finding = found(std::move(id), std::move(family), Outcome::crashed, "/a");
  finding.verdict.detail = std::move(signature);
  return finding;
}

Finding refusal(Finding finding, std::string input, std::string errors) {
  finding.input.bytes = std::move(input);
  finding.verdict.replies = {target::Reply{.code = 1, .errors = std::move(errors)}};
  return finding;
}

/// "a+b" for a finding with its symptoms. Joining again must change nothing.
std::vector<std::string> joined_ids(std::vector<Finding> findings) {
  const std::size_t count = findings.size();
  const std::size_t taken_out = join_same_causes(findings).size();
  EXPECT_EQ(taken_out + findings.size(), count);
  EXPECT_TRUE(join_same_causes(findings).empty());
  std::vector<std::string> ids;
  for (const Finding& finding : findings) {
    ids.push_back(finding.id);
    for (const Symptom& symptom : finding.symptoms) ids.back() += "+" + symptom.id;
  }
  return ids;
}

TEST(SameCause, JoinsTwoOutcomesOfOneFamilyAtOnePlace) {
  Finding refused = found("b", "number", Outcome::rejected, "/other");
  refused.also_at = {Place{.shape = "/count"}};
  refused.more_among = {"/more"};
  refused.rarity = Rarity::unusual;
  std::vector<Finding> findings{found("a", "number", changed, "/count"), refused};
  EXPECT_EQ(join_same_causes(findings).at(0).id, "b");
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].rarity, Rarity::everyday);
  EXPECT_THAT(findings[0].symptoms.at(0).shapes, ElementsAre("/other", "/count", "/more"));
}

TEST(SameCause, KeepsApartWhatOnlyLooksAlike) {
  Finding unconfirmed = found("b", "number", Outcome::rejected, "/other");
  unconfirmed.more_among = {"/a"};
  Finding unshrunk = found("b", "number", Outcome::rejected, "/a");
  unshrunk.is_shrunk = false;
  for (const Finding& other : {unconfirmed, unshrunk, found("b", "string", Outcome::rejected, "/a"),
                               found("b", "number", Outcome::hung, "/a"), crash_in("b", "number", "KeyError in f")}) {
    EXPECT_THAT(joined_ids({found("a", "number", changed, "/a"), other}), ElementsAre("a", "b"));
  }
  for (const std::string family : {"string", "order", "framing"}) {
    EXPECT_THAT(joined_ids({found("a", family, changed, "/a"), found("b", family, Outcome::rejected, "/other")}),
                ElementsAre("a", "b"));
  }
}

TEST(SameCause, JoinsOrdersOnlyForOnePairOfMembers) {
  const Finding first = found("a", "order", changed, "/a", {.members = {"y", "x"}});
  EXPECT_THAT(joined_ids({first, found("b", "order", Outcome::rejected, "/a", {.members = {"y", "x"}})}),
              ElementsAre("a+b"));
  EXPECT_THAT(joined_ids({first, found("b", "order", Outcome::rejected, "/a", {.members = {"z", "x"}})}),
              ElementsAre("a", "b"));
  EXPECT_THAT(joined_ids({found("a", "order", changed, "/a"), found("b", "order", Outcome::rejected, "/a")}),
              ElementsAre("a", "b"));
}

TEST(SameCause, JoinsOneUnreadableFormAtAnyPlaces) {
  const Misread point{.form = Misread::Form::integer_as_float};
  const Finding lost = found("a", "number", changed, "/children/*", point);
  EXPECT_THAT(joined_ids({lost, found("b", "number", Outcome::rejected, "/count", point)}), ElementsAre("a+b"));
  EXPECT_THAT(joined_ids({lost, found("b", "number", Outcome::rejected, "/count")}), ElementsAre("a", "b"));
}

TEST(SameCause, JoinsWhatChangesOnlyTheHashOfTheInputsBytes) {
  const auto differing = [](std::string id, std::string family, std::vector<std::string> flags) {
    Finding finding = found(std::move(id), std::move(family), changed, "/a");
    finding.verdict.mismatch = compare::Mismatch{.settled_by = std::move(flags)};
    return finding;
  };
  Finding spaced = differing("w", "whitespace", {"--ignore", "/sha", "--ignore", "/size"});
  spaced.rarity = Rarity::unusual;
  spaced.verdict.rarity_reason = "of the bytes";
  Report report{.command = "probe",
                .findings = {differing("o", "order", {"--ignore", "/sha"}), differing("n", "number", {}),
                             differing("s", "string", {"--ignore", "/etag"}), spaced}};
  join_same_causes(report);
  EXPECT_THAT(joined_ids(report.findings), ElementsAre("n", "s", "w+o"));
  EXPECT_EQ(report.findings.back().rarity, Rarity::unusual);

  Finding paused = differing("p", "framing", {"--ignore", "/sha"});
  paused.input.cuts = {3};
  EXPECT_THAT(joined_ids({spaced, paused}), ElementsAre("w", "p"));
}

TEST(SameCause, KeepsApartStringsThatOnlyShareTheirShape) {
  Finding other = found("b", "string", Outcome::rejected, "/a");
  other.place = Place{"in.json", "/a", "/a", {7, 7}};
  EXPECT_THAT(joined_ids({found("a", "string", changed, "/a"), other}), ElementsAre("a", "b"));
}

TEST(SameCause, JoinsCrashesOnlyByTheirFrames) {
  EXPECT_THAT(joined_ids({crash_in("a", "order", "KeyError in f"), crash_in("b", "number", "KeyError in g"),
                          crash_in("c", "string", "KeyError in f"), crash_in("d", "order", "SIGSEGV"),
                          crash_in("e", "string", "SIGSEGV")}),
              ElementsAre("a+c", "b", "d", "e"));
}

TEST(SameCause, JoinsWhatHidesTheMemberThatPaddingPutsTooFarBack) {
  const Finding padded = refusal(found("p", "framing", Outcome::rejected, "/t", {.form = Misread::Form::late_member}),
                                 R"({       "t":1,"a":2,"b":3})", "unknown format");
  const Finding reordered = found("o", "order", Outcome::rejected, "");
  const Finding escaped = found("s", "string", Outcome::rejected, "/t", {.is_in_name = true});
  EXPECT_THAT(joined_ids({refusal(reordered, R"({"a":2,"b":3,"t":1})", "unknown format"), padded,
                          refusal(escaped, R"({"\u0074":1,"a":2,"b":3})", "unknown format")}),
              ElementsAre("p+o+s"));
  EXPECT_THAT(joined_ids({refusal(reordered, R"({"a":2,"t":1,"b":3})", "unknown format"), padded,
                          refusal(escaped, R"({"\u0074":1,"a":2,"b":3})", "bad escape")}),
              ElementsAre("o", "p", "s"));
}

TEST(SameCause, KeepsTheSymptomsThatAShardHadJoined) {
  Finding first = found("a", "number", changed, "/a");
  first.symptoms = {Symptom{.id = "b"}};
  Finding second = found("b", "number", Outcome::rejected, "/elsewhere");
  second.symptoms = {Symptom{.id = "c"}};
  EXPECT_THAT(joined_ids({first, second}), ElementsAre("a+b+c"));
}

}  // namespace
}  // namespace jostle::finding
