#include "spell/excerpt.hpp"

#include <gmock/gmock.h>

#include "base/format.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "spell/plan.hpp"
#include "spell/site.hpp"

namespace jostle::spell {
namespace {

/// More than a mebibyte, in few tokens. One late record has a member of its own, and another an empty array.
json::Document records_with_late_news(std::string_view comma) {
  std::string text = R"({"list":[)";
  for (int id = 0; id < 1100; ++id) {
    text += formatted(R"({}{{"id":{},"tags":{},{}"text":"{}"}})", id > 0 ? comma : "", id, id == 900 ? "[]" : "[1]",
                      id == 700 ? R"("late":"a/b",)" : "", std::string(1000, 'x'));
  }
  return json::parse(text + R"(],"total":3})", "fixture");
}

TEST(Excerpt, IsNotMadeOfASmallFixtureOrOneWithoutLongArrays) {
  EXPECT_FALSE(excerpt_of(json::parse(formatted("[{}1]", std::string(100'000, ' ')), "fixture")));
  EXPECT_FALSE(excerpt_of(json::parse(formatted(R"(["{}",1,2])", std::string(2U << 20, 'x')), "fixture")));
}

TEST(Excerpt, KeepsTheStartOfAnArrayAndTheElementsWithANewMember) {
  const Excerpt excerpt = excerpt_of(records_with_late_news(",")).value();
  const std::string_view text = excerpt.document.source();
  EXPECT_LT(text.size(), 20'000U);
  EXPECT_THAT(text, testing::AllOf(testing::HasSubstr(R"("id":15,)"), testing::HasSubstr(R"("id":700,)"),
                                   testing::EndsWith(R"("}],"total":3})")));
}

TEST(Excerpt, ItsAdditionsLeadBackToTheFixture) {
  for (const std::string_view comma : {",", " ,\n "}) {
    const json::Document fixture = records_with_late_news(comma);
    const Excerpt excerpt = excerpt_of(fixture).value();
    const json::Document& shorter = excerpt.document;
    const auto is_string = [&](json::TokenId id) { return shorter.kind(id) == json::Kind::string; };
    std::vector<Enriched> all =
        enrich(shorter, representatives(shorter, 256, is_string), extras_for(make_scope({}, {})), 24,
               [](Base, const json::Document&) { return Reception{.is_taken = true}; });
    ASSERT_EQ(all.size(), 2U);
    for (Enriched& richer : all) {
      add_omissions(richer.additions, excerpt, fixture);
      EXPECT_EQ(json::extended_text(fixture, richer.additions), richer.document.source());
      std::vector<std::string> places;
      for (json::TokenId id = 0; id < richer.document.size(); ++id) {
        if (richer.document.text(id) != R"("late")" && richer.document.text(id) != R"("total")") continue;
        places.push_back(
            json::pointer_to(fixture, json::original_token(fixture, richer.document, richer.additions, id + 1)));
      }
      EXPECT_THAT(places, testing::ElementsAre("/list/700/late", "/total"));
    }
  }
}

TEST(Excerpt, APlanMadeWithItHasTheSameSpellings) {
  const json::Document fixture = records_with_late_news(",");
  const Excerpt excerpt = excerpt_of(fixture).value();
  Scope scope =
      make_scope(std::vector<std::string>{"whitespace,order,value-slash,value-all,key-all,point-zero,go"}, {});
  const auto spellings = [&](const json::Document* shorter) {
    const Plan plan = make_plan(fixture, shorter, {}, scope, [](std::size_t count, const auto& work) {
      for (std::size_t index = 0; index < count; ++index) work(index);
    });
    std::vector<std::string> names;
    names.reserve(plan.recipes.size());
    for (const Recipe& recipe : plan.recipes) names.push_back(recipe.spellings.front()->name);
    return names;
  };
  for (const std::uint64_t max_bytes : {64U << 20, 3U << 20}) {
    scope.max_bytes = max_bytes;
    const std::vector<std::string> exact = spellings(nullptr);
    EXPECT_THAT(exact, testing::Contains("space-in-empty"));
    EXPECT_EQ(spellings(&excerpt.document), exact);
  }
}

}  // namespace
}  // namespace jostle::spell
