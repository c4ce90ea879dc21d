#include <gtest/gtest.h>

#include <array>
#include <limits>

#include "jostle/error.hpp"
#include "json/compare.hpp"
#include "json/number.hpp"
#include "json/parse.hpp"
#include "json/pattern.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "json/writer.hpp"

namespace jostle::json {
namespace {

std::string difference(const std::string& left, const std::string& right) {
  const Document ours = parse(left, "left", {.max_depth = 100'000});
  const Document theirs = parse(right, "right", {.max_depth = 100'000});
  const auto found = first_difference({&ours}, {&theirs});
  if (!found) return "none";
  constexpr std::array kinds{"type ", "value ", "member ", "length "};
  return kinds.at(static_cast<std::size_t>(found->kind)) + found->pointer + (found->left ? "" : " added") +
         (found->right ? "" : " lost");
}

std::string matches(std::string_view pattern, const std::string& source) {
  const Document document = parse(source, "f");
  std::string pointers;
  for (const TokenId id : Pattern(pattern).find_all(document)) pointers += '(' + pointer_to(document, id) + ')';
  return pointers;
}

TEST(Number, SpellingDoesNotChangeTheValue) {
  for (const char* text : {"120", "120.00", "1.2e2", "12E+1", "1200e-1", "0.012e004"}) {
    EXPECT_EQ(to_decimal(text), (Decimal{false, "12", "1"})) << text;
  }
  EXPECT_TRUE(same_number("0", "-0.0e99"));
  EXPECT_NE(to_decimal("0"), to_decimal("-0"));
}

TEST(Number, TellsApartWhatADoubleCannot) {
  EXPECT_FALSE(same_number("9007199254740993", "9007199254740992"));
  EXPECT_FALSE(same_number("0.1", "0.10000000000000000000001"));
  EXPECT_FALSE(same_number("1e400", "1e401"));
  EXPECT_FALSE(same_number("1e-400", "0"));
  EXPECT_FALSE(same_number("1", "-1"));
}

TEST(Number, HasANearestDoubleAtAnySize) {
  EXPECT_EQ(nearest_double("-19.990e-1"), -1.999);
  EXPECT_EQ(nearest_double("9007199254740993"), 9007199254740992.0);
  EXPECT_EQ(nearest_double("5e-324"), std::numeric_limits<double>::denorm_min());
  EXPECT_EQ(nearest_double("-1e99999999999999999999"), -std::numeric_limits<double>::infinity());
  EXPECT_EQ(nearest_double("1e-99999999999999999999"), 0.0);
}

TEST(Number, ExponentsOfAnyLengthAreExact) {
  EXPECT_TRUE(same_number("10e99999999999999999999999", "1e100000000000000000000000"));
  EXPECT_TRUE(same_number("10e-100000000000000000000000", "1e-99999999999999999999999"));
  EXPECT_TRUE(same_number("10e3999999999999999999", "1e4000000000000000000"));
  EXPECT_FALSE(same_number("1e18446744073709551617", "1e1"));
  EXPECT_EQ(add_to_exponent("+0004000000000000000000", -1), "3999999999999999999");
  EXPECT_EQ(add_to_exponent("", -5), "-5");
  EXPECT_EQ(small_exponent("-007"), -7);
  EXPECT_EQ(small_exponent("4000000000000000000"), std::nullopt);
}

TEST(String, UnescapesEveryForm) {
  EXPECT_EQ(unescape(R"(\"\\\/\b\f\n\r\t \u00E9\u20ac\ud83d\uDE80)"), "\"\\/\b\f\n\r\t \u00e9\u20ac\U0001F680");
}

TEST(String, OrdersByCodePointHoweverSpelled) {
  EXPECT_EQ(compare_strings(R"(a\u00e9\/)", "a\u00e9/"), 0);
  EXPECT_LT(compare_strings(R"(\uffff)", R"(\ud800\udc00)"), 0);
  EXPECT_LT(compare_strings("z", "\u00e9"), 0);
  EXPECT_LT(compare_strings(R"(\n)", "A"), 0);
  EXPECT_LT(compare_strings("a", R"(a\u0000)"), 0);
  EXPECT_GT(compare_strings(R"(\u0061b)", "a"), 0);
}

TEST(String, QuotesAnyBytesAsValidJson) {
  EXPECT_EQ(quote("\"/\n\x1b\x7f\u2028\xff\u00e9"), "\"\\\"/\\n\\u001b\\u007f\\u2028\uFFFD\u00e9\"");
}

TEST(Compare, IgnoresSpellingAndMemberOrder) {
  EXPECT_EQ(difference(R"({"a":[1,"/"],"b":0})", R"({ "\u0061": [1.0, "\/"], "b": -0 })"), "none");
  EXPECT_EQ(difference(R"({"a":{"x":1,"y":2},"b":0})", R"({"b":0,"a":{"y":2,"x":1}})"), "none");
}

TEST(Compare, PairsMembersByNameHoweverManyAreOutOfOrder) {
  for (const int count : {3, 33, 34, 100}) {
    std::string forwards;
    std::string backwards;
    for (int number = 0; number < count; ++number) {
      const std::string member = '"' + std::to_string(number) + "\":[" + std::to_string(number) + "],";
      forwards += member;
      backwards.insert(0, member);
    }
    EXPECT_EQ(difference('{' + forwards + R"("z":1})", '{' + backwards + R"("z":1})"), "none");
    EXPECT_EQ(difference('{' + forwards + R"("z":1})", R"({"z":2,)" + backwards + R"("y":1})"), "member /y added");
  }
  EXPECT_EQ(difference(R"({"a":[1],"b":[2]})", R"({"b":[1],"a":[2]})"), "value /a/0");
}

TEST(Compare, NamesTheKindAndPlace) {
  EXPECT_EQ(difference("[1]", R"(["1"])"), "type /0");
  EXPECT_EQ(difference("[]", "{}"), "type ");
  EXPECT_EQ(difference(R"({"~/":true})", R"({"~/":false})"), "value /~0~1");
  EXPECT_EQ(difference(R"({"a":1})", R"({"b":1})"), "member /a lost");
  EXPECT_EQ(difference(R"({"a":1})", R"({"a":1,"b":1})"), "member /b added");
  EXPECT_EQ(difference("[1,2]", "[1]"), "length /1 lost");
  EXPECT_EQ(difference("[[1],2]", "[[1,2]]"), "length /0/1 added");
}

TEST(Compare, VisitsMembersInSortedOrder) {
  EXPECT_EQ(difference(R"({"z":1,"b":[1],"c":1})", R"({"z":2,"b":[2]})"), "value /b/0");
}

TEST(Members, ManySortByCodePointHoweverSpelledAndDuplicatesKeepTheirOrder) {
  std::vector<std::string> names{"", "\\u0000", "a", "\\u0061", "a\\u0000", "long name 1", "lon\\u0067 name 2"};
  for (int i = 10; i < 50; ++i) names.push_back("m" + std::to_string(i));
  names.insert(names.end(), {"\\u00e8", "é", "\\uffff", "😀"});
  std::string reversed;
  for (const std::string& name : names) reversed.insert(0, name == "a" ? "" : ",\"" + name + "\":0");
  const Document document = parse(R"({"a":0)" + reversed + '}', "f", {.allow_ambiguous = true});
  std::vector<TokenId> values = document.children(root).to_vector();
  sort_members(document, values);
  ASSERT_EQ(values.size(), names.size());
  for (std::size_t i = 0; i < names.size(); ++i) EXPECT_EQ(document.content(values[i] - 1), names[i]);
}

TEST(Compare, IsNotRecursive) {
  const std::string open(50'000, '[');
  const std::string close(50'000, ']');
  EXPECT_EQ(difference(open + R"({"a":1,"b":2})" + close, open + R"({"b":2,"a":1})" + close), "none");
}

TEST(Pointer, ResolvesEscapedStepsAndCanonicalIndexes) {
  const Document document = parse(R"({"":0,"a\/b":1,"~1":2,"l":[3,4],"01":5})", "f");
  const auto at = [&](std::string_view pointer) {
    const auto id = resolve(document, parse_pointer(pointer));
    return id ? document.text(*id) : "absent";
  };
  EXPECT_EQ(at(""), document.source());
  for (const auto& [pointer, text] :
       {std::pair{"/", "0"}, {"/a~1b", "1"}, {"/~01", "2"}, {"/l/1", "4"}, {"/01", "5"}}) {
    EXPECT_EQ(at(pointer), text);
  }
  for (const char* pointer : {"/x", "/l/2", "/l/01", "/l/-", "/l/", "/l/+1", "/l/0/0", "/l/18446744073709551616"}) {
    EXPECT_EQ(at(pointer), "absent") << pointer;
  }
}

TEST(Pointer, RefusesWhatIsNotOne) {
  for (const char* text : {"a", "#/a", "/~", "/~2"}) EXPECT_THROW(parse_pointer(text), Error) << text;
}

TEST(Pattern, OneStarIsOneLevelAndTwoAreAny) {
  const std::string source = R"({"id":1,"l":[{"id":2},{"x":{"\u0069d":3}}]})";
  EXPECT_EQ(matches("", source), "()");
  EXPECT_EQ(matches("/l/*/id", source), "(/l/0/id)");
  EXPECT_EQ(matches("/**/id", source), "(/id)(/l/0/id)(/l/1/x/id)");
  EXPECT_EQ(matches("/l/1/**", source), "(/l/1)(/l/1/x)(/l/1/x/id)");
  EXPECT_EQ(matches("/**/**/x/*", source), "(/l/1/x/id)");
  EXPECT_EQ(matches("/i*", source), "");
}

TEST(Pattern, MatchesWholePointersOnly) {
  EXPECT_TRUE(Pattern("/**/a/b").matches({"a", "a", "b"}));
  EXPECT_FALSE(Pattern("/a/*").matches({"a"}));
  EXPECT_FALSE(Pattern("/a").matches({"a", "b"}));
}

TEST(Pattern, AShapeHasStarsForIndexes) {
  const Document document = parse(R"({"l":[{"a/":1}]})", "f");
  for (const TokenId id : {4U, 5U}) EXPECT_EQ(shape_of(document, document.parents(), id), "/l/*/a~1");
}

TEST(Writer, IndentsAndEscapes) {
  Writer out;
  out.begin_object().member("a\n", true).member("b", std::vector{1, -2}).member("c", std::optional<int>());
  out.key("d").begin_array().end().member("e", "x").end();
  EXPECT_EQ(out.finish(), R"({
  "a\n": true,
  "b": [
    1,
    -2
  ],
  "c": null,
  "d": [],
  "e": "x"
}
)");
}

TEST(Pattern, AMemberNamedStarHasAShapeThatMatchesNoSibling) {
  const Document document = parse(R"({"*": 1, "**": [2], "a": 3})", "text");
  EXPECT_EQ(shape_of(document, document.parents(), 2), "/~2");
  EXPECT_EQ(shape_of(document, document.parents(), 5), "/~2~2/*");
  EXPECT_EQ(Pattern("/~2").find_all(document), std::vector<TokenId>{2});
  EXPECT_EQ(Pattern("/~2~2/*").find_all(document), std::vector<TokenId>{5});
}

}  // namespace
}  // namespace jostle::json
