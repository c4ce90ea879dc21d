// What probe finds only with more than the fixture has.
#include <csignal>
#include <map>

#include "base/format.hpp"
#include "base/utf8.hpp"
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
  for (int id = 0; id < 2200; ++id)
    text += formatted(R"({{"name":"record{}","text":"{}"}},)", id, std::string(500, 'x'));
  return text + R"({"age":30,"town":"Zürich"}]})";
}

/// It repeats the names of the first records.
Step lists_names(std::string_view more = "") {
  std::string names;
  for (int id = 0; id < 20; ++id) names += formatted("record{} ", id);
  return answers(formatted(R"("{}{}")", names, more));
}

bool is_shortened(std::string_view bytes) { return bytes.size() < 1'000'000; }

TEST_P(Enriching, ALargeFixtureIsShortenedOnlyIfTheProgramIsSeenToReadThatAndAFindingHasItsOwnPlace) {
  settings.only = {"zeros-1"};
  const auto lists = [](const Call& call) { return lists_names(call.has("30.50") ? "wrong" : ""); };
  const std::vector<Fault> programs{
      lists, [&](const Call& call) { return is_shortened(call.bytes) ? refuses() : lists(call); },
      [&](const Call& call) { return is_shortened(call.bytes) ? answers(R"("")") : lists(call); },
      [](const Call& call) { return when(!is_shortened(call.bytes) && call.has("30.50"), answers("2")); }};
  for (const Fault& program : programs) {
    const auto report = probe(program, large_list());
    ASSERT_THAT(summary(report.findings), ElementsAre("changed /list/2200/age"));
    EXPECT_EQ(report.findings[0].changes.at(0).pointer, "/list/2200/age");
    EXPECT_EQ(report.findings[0].enrichment, "a fraction at /list/2200/age");
    EXPECT_EQ(is_shortened(report.findings[0].baseline), &program == &programs.front());
  }
}

/// As if it decoded each block by itself.
bool splits_a_character(std::string_view bytes) {
  for (std::size_t at = 65536; at < bytes.size(); at += 65536) {
    if (is_continuation(bytes[at])) return true;
  }
  return false;
}

TEST_P(Enriching, TheEndsOfBuffersAreAlsoTriedOnTheWholeOfALargeFixture) {
  settings.only = {"character-at-65536"};
  const auto report = probe(
      [](const Call& call) {
        return lists_names(call.has("record2000") && splits_a_character(call.bytes) ? "wrong" : "");
      },
      large_list());
  EXPECT_THAT(summary(report.findings), ElementsAre("changed /list/2200/town"));
}

TEST_P(Enriching, ANumberThatMakesTheProgramSkipTheDocumentHidesNoFaultInItsStrings) {
  const auto report = probe(
      [](const Call& call) {
        if (call.has("-3") || call.has("3.5")) return answers(R"(["incomplete",0])");
        return answers(splits_a_character(call.bytes) ? R"(["ok",2])" : R"(["ok",1])");
      },
      R"({"count":3,"name":"Ada"})");
  EXPECT_THAT(summary(report.findings), testing::Contains("changed /name"));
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
