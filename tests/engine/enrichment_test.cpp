// What probe finds only with more than the fixture has.
#include <csignal>
#include <map>

#include "engine/commands.hpp"
#include "json/parse.hpp"
#include "json/value_hash.hpp"

namespace jostle::engine {
namespace {

using testing::ElementsAre;

constexpr std::string_view cart = R"({"items":[{"sku":"tea"}],"user":{"age":30,"name":"Ada"},"count":3})";

class Enriching : public BothCommands {
 protected:
  Enriching() {
    settings.only.clear();
    settings.max_cases.reset();
  }

  finding::Report probe(const Fault& fault, std::string_view fixture = cart) {
    return with_program(process, fault, [&] {
      return probing::probe(std::array{fixture_from_text("cart", std::string(fixture))}, settings, true);
    });
  }

  /// The finding's place, what it needs and its baseline, for a program that is wrong on input with this part.
  std::vector<std::string> finding_for(std::string_view part) {
    const auto report = probe([&](const Call& call) { return when(call.has(part), answers("2")); });
    EXPECT_EQ(report.findings.size(), 1U) << part;
    const Finding& finding = report.findings.at(0);
    return {finding.place.value_or(finding::Place()).pointer, finding.enrichment, finding.baseline};
  }

  static std::string cart_with(std::string_view from, std::string_view to) {
    return std::string(cart).replace(cart.find(from), from.size(), to);
  }
};
INSTANTIATE_TEST_SUITE_P(Engine, Enriching, testing::Values("probe"));

TEST_P(Enriching, AFindingKeepsOnlyWhatItNeedsAndHasItsPlaceInTheFixture) {
  EXPECT_THAT(finding_for("30.50"), ElementsAre("/user/age", "a fraction at /user/age", cart_with("30", "30.5")));
  EXPECT_THAT(finding_for("[ ]"), ElementsAre(testing::_, testing::StartsWith("an empty container"), testing::_));
  EXPECT_THAT(finding_for(R"(\u005c"}])"),
              ElementsAre("/items/0/sku", "a final backslash at /items/0/sku", cart_with("tea", R"(tea\\)")));
}

std::string large_list() {
  std::string text = R"({"list":[)";
  for (int id = 0; id < 1100; ++id) text += R"({"text":")" + std::string(1000, 'x') + R"("},)";
  return text + R"({"age":30}]})";
}

TEST_P(Enriching, ALargeFixtureIsShortenedIfTheProgramTakesThatAndAFindingHasItsOwnPlace) {
  settings.only = {"zeros-1"};
  for (const bool takes_excerpt : {true, false}) {
    const auto report = probe(
        [&](const Call& call) {
          return !takes_excerpt && call.bytes.size() < 1'000'000 ? refuses() : when(call.has("30.50"), answers("2"));
        },
        large_list());
    ASSERT_THAT(summary(report.findings), ElementsAre("changed /list/1100/age"));
    EXPECT_EQ(report.findings[0].enrichment, "a fraction at /list/1100/age");
    EXPECT_EQ(report.findings[0].baseline.size() < 1'000'000, takes_excerpt);
  }
}

TEST_P(Enriching, ALargeCaseThatSpoilsAProgramForGoodIsSaved) {
  settings.only = {"exponent"};
  std::string spoiler;
  const auto report = probe(
      [&](const Call& call) {
        const bool is_spoilt = !spoiler.empty();
        if (!is_spoilt && call.has(":30e0")) spoiler = call.bytes;
        return when(is_spoilt, refuses());
      },
      large_list());
  EXPECT_EQ(report.status(), finding::Status::not_tested);
  EXPECT_GT(spoiler.size(), 1'000'000U);
  EXPECT_TRUE(std::ranges::any_of(report.flaky, [&](const Finding& one) {
    return std::ranges::count(one.before, spoiler, &json::Input::bytes) > 0;
  }));
}

TEST_P(Enriching, AHostOrCommandGainsNothing) {
  bool has_enriched = false;
  probe(
      [&](const Call& call) -> std::optional<Step> {
        has_enriched = has_enriched || call.has("Ada\u00e9");
        for (const std::string_view text : {"make clean", "db.corp.net", "/etc"}) {
          const std::size_t at = call.bytes.find(text);
          EXPECT_TRUE(at == std::string_view::npos || call.bytes[at + text.size()] == '"') << call.bytes;
        }
        return std::nullopt;
      },
      R"({"command":"make clean","host":"db.corp.net","dir":"/etc","name":"Ada"})");
  EXPECT_TRUE(has_enriched);
}

TEST_P(Enriching, ASignIsKeptWithoutTheFraction) {
  settings.only = {"exponent"};
  const auto report =
      probe([](const Call& call) { return when(call.has("-") && call.has("e0"), answers("2")); }, "[3]");
  ASSERT_THAT(summary(report.findings), ElementsAre("changed /0"));
  EXPECT_EQ(report.findings[0].enrichment, "a negative number at /0");
  EXPECT_EQ(report.findings[0].input.bytes, "[-3e0]");
}

TEST_P(Enriching, AnOrderThatNeedsARepeatedElementIsPlacedAfterIt) {
  const auto report = probe([](const Call& call) {
    const bool is_repeated = call.bytes.find("tea") != call.bytes.rfind("tea");
    return when(is_repeated && call.bytes.find("\"name\"") < call.bytes.find("\"age\""), refuses());
  });
  ASSERT_THAT(summary(report.findings), ElementsAre("rejected /user"));
  EXPECT_EQ(report.findings[0].enrichment, "a repeated element at /items");
  EXPECT_EQ(report.findings[0].baseline, cart_with("}]", R"(},{"sku":"tea"}])"));
}

TEST_P(Enriching, ACrashOnAnAdditionIsNeitherBlamedNorLost) {
  const auto report = probe([](const Call& call) { return when(call.has(":-3"), dies_by(SIGSEGV)); });
  EXPECT_THAT(report.findings, testing::IsEmpty());
  EXPECT_THAT(summary(report.flaky), ElementsAre("crashed"));
}

TEST_P(Enriching, AHangOnAnAdditionLeavesTimeForTheSpellings) {
  settings.max_time = Seconds(3);
  const auto report = probe(
      [](const Call& call) { return call.has("jostle_array") ? hangs() : when(call.has(":30.0"), answers("2")); });
  EXPECT_THAT(summary(report.findings), ElementsAre("changed /user/age"));
  EXPECT_LT(clock.now(), Seconds(3));
}

TEST_P(Enriching, AProgramThatRefusesMostPlacesCostsAtMostAHundredRuns) {
  const std::string rich =
      R"({"a":"x/y","b":"\u00e9\n","c":"é<","d":"1","e":"v","f":"w","note":"A note","k/é\n1<":[{"id":1,"p":4.50},)"
      R"({"id":100,"p":1e3}],"more":[{"id":0,"p":1.5e-7}],"tags":[],"meta":{},"n":[5,6,7,8]})";
  std::map<std::uint64_t, bool> taken;
  int tries = 0;
  const auto report = probe(
      [&](const Call& call) {
        // It takes what it has taken before in any spelling, and every third new value.
        const std::uint64_t value = json::value_hash(json::parse(std::string(call.bytes), "input"));
        const auto [entry, is_new] = taken.try_emplace(value, tries % 3 == 0);
        tries += is_new ? 1 : 0;
        return when(!entry->second, refuses());
      },
      rich);
  EXPECT_THAT(report.findings, testing::IsEmpty());
  EXPECT_GE(tries, 24);
  EXPECT_LE(report.runs, 100U);
}

}  // namespace
}  // namespace jostle::engine
