#include "spell/enrich.hpp"

#include <gmock/gmock.h>

#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "spell/site.hpp"

namespace jostle::spell {
namespace {

using json::Document;
using testing::HasSubstr;
using testing::Not;
using Takes = std::function<bool(const Document&)>;

std::vector<Enriched> enriched_by(const Document& fixture, const std::vector<Extra>& extras, const Receive& receive) {
  std::vector<const ExtraRow*> rows;
  for (const ExtraRow& row : extra_rows()) {
    if (extras.empty() || std::ranges::count(extras, row.extra) > 0) rows.push_back(&row);
  }
  const auto is_string = [&](json::TokenId id) { return fixture.kind(id) == json::Kind::string; };
  return enrich(fixture, representatives(fixture, 256, is_string), rows, 24, receive);
}

std::string enriched_text(const std::string& fixture, const std::vector<Extra>& extras, const Takes& takes = {}) {
  const auto receive = [&](Base, const Document& document) { return Reception{.is_taken = !takes || takes(document)}; };
  const std::vector<Enriched> all = enriched_by(json::parse(fixture, "fixture"), extras, receive);
  return all.empty() ? fixture : std::string(all.front().document.source());
}

bool holds(const Document& document, std::string_view part) {
  return document.source().find(part) != std::string_view::npos;
}

TEST(Enrichment, LeavesAnEnumAloneAndDropsARefusedCharacter) {
  const std::string text = enriched_text(R"({"kind":"a","note":"b"})", {Extra::characters}, [](const Document& some) {
    return some.text(2) == R"("a")" && !holds(some, "<");
  });
  EXPECT_EQ(text,
            "{\"kind\":\"a\",\"note\":\"b\u00e9\u20ac\U0001F600"
            R"(/\\\"\n\u2028\ud83d\ude80"})");
}

TEST(Enrichment, FindsTheFreeStringsAmongThoseThatTakeOnlyLetters) {
  const auto takes = [](const Document& some) {
    return std::ranges::all_of(std::array{1U, 2U, 4U, 5U}, [&](json::TokenId id) {
      return some.content(id).find_first_not_of("abx") == std::string_view::npos;
    });
  };
  const std::string text = enriched_text(R"(["a","b","c","a","b","d"])", {Extra::characters}, takes);
  EXPECT_THAT(text, testing::AllOf(HasSubstr("c\u00e9"), HasSubstr("d\u00e9")));
}

TEST(Enrichment, ChangesEachNumberAsFarAsItIsTaken) {
  const auto takes = [](const Document& some) { return some.text(1) == "7" && !holds(some, "3.5"); };
  EXPECT_EQ(enriched_text("[7,3,10,0,-2,1e2]", {Extra::fraction, Extra::negative}, takes),
            "[7,-3,-10.5,0.5,-2.5,-1e2]");
}

TEST(Enrichment, TriesThePlacesThatARefusalNamesLast) {
  std::string fixture = R"({"version":1)";
  for (int i = 0; i < 40; ++i) fixture += ",\"n" + std::to_string(i) + "\":1";
  int tries = 0;
  const auto all =
      enriched_by(json::parse(fixture + "}", "fixture"), {Extra::negative}, [&](Base, const Document& some) {
        ++tries;
        return Reception{.is_taken = some.text(2) == "1", .complaint = "bad version"};
      });
  EXPECT_EQ(all.at(0).additions.size(), 40U);
  EXPECT_LE(tries, 5);
}

TEST(Enrichment, PutsNoSeparatorAfterAPathOrWhatItWouldMakeOne) {
  EXPECT_EQ(enriched_text(R"(["a b","","..","~","C:","/tmp","a\/b","a\\b"])", {Extra::final_backslash}),
            R"(["a b\\","","..","~","C:","/tmp","a\/b","a\\b"])");
  const std::string text = enriched_text(R"(["","..","~","C:"])", {Extra::characters});
  EXPECT_THAT(text, testing::AllOf(HasSubstr("<&+"), Not(HasSubstr("/")), Not(HasSubstr(R"(\\)"))));
}

TEST(Enrichment, CopiesARecordOnlyAmongLikeOnesAndNeverAPath) {
  EXPECT_EQ(enriched_text(R"({"a":[{"id":1}],"b":[{"id":2,"x":0}],"c":[{"y":3}]})", {Extra::copied_element}),
            R"({"a":[{"id":1},{"id":2,"x":0}],"b":[{"id":2,"x":0},{"id":1}],"c":[{"y":3}]})");
  const std::string paths = R"({"keep":[{"path":"notes.txt"}],"delete":[{"path":"tmp/a"}]})";
  EXPECT_EQ(enriched_text(paths, {Extra::copied_element}), paths);
}

TEST(Enrichment, StopsAtItsTriesAndGivesUpAnExtraThatIsCostly) {
  const Document fixture =
      json::parse(R"({"a":[{"id":1,"s":"a"}],"b":[{"id":2,"s":"b"}],"c":[3,4,"c","d"]})", "fixture");
  for (const bool is_costly : {false, true}) {
    int tries = 0;
    const auto refuse = [&](Base, const Document&) {
      ++tries;
      return Reception{.is_costly = is_costly};
    };
    EXPECT_TRUE(enriched_by(fixture, {}, refuse).empty());
    EXPECT_EQ(tries, is_costly ? 7 : 24);
  }
}

TEST(Enrichment, LeadsEachTokenBackToTheFixture) {
  const Document fixture = json::parse(R"( {"a":[{"id":1}],"b":[{"id":2,"s":"x"}],"c":3})", "fixture");
  const std::vector<Enriched> all = enriched_by(fixture, {}, [](Base, const Document&) { return Reception{true}; });
  ASSERT_EQ(all.size(), 2U);
  for (json::TokenId id = 0; id < fixture.size(); ++id)
    EXPECT_EQ(json::original_token(fixture, all[0].document, all[0].additions, id), id);
  const auto back = [&](const std::string& pointer) {
    const Document& document = all[1].document;
    const json::TokenId id = json::resolve(document, json::parse_pointer(pointer)).value_or(json::root);
    return json::pointer_to(fixture, json::original_token(fixture, document, all[1].additions, id)) +
           (json::is_added(document, all[1].additions, id) ? " added" : "");
  };
  EXPECT_EQ(back("/c"), "/c");
  EXPECT_EQ(back("/b/0/s"), "/b/0/s");
  EXPECT_EQ(back("/b/0/jostle_array"), "/b/0 added");
  EXPECT_EQ(back("/a/1"), "/a added");
  EXPECT_EQ(back("/a/2/s"), "/b/0/s added");
  EXPECT_EQ(back("/a/3/id"), "/a/0/id added");
}

}  // namespace
}  // namespace jostle::spell
