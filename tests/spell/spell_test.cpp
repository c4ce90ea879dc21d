#include <gtest/gtest.h>

#include <array>
#include <set>

#include "base/file.hpp"
#include "base/random.hpp"
#include "jostle/error.hpp"
#include "jostle/generate.hpp"
#include "json/compare.hpp"
#include "json/parse.hpp"
#include "spell/plan.hpp"
#include "spell/site.hpp"
#include "spell/strings.hpp"

namespace jostle::spell {
namespace {

using Names = std::vector<std::string>;

json::Document parse(std::string text) { return json::parse(std::move(text), "test"); }

json::Input spelled(const std::string& name, const std::string& text) {
  const json::Document document = parse(text);
  return respell(select(Names{name}, {}), document, {});
}

std::size_t negative_numbers(const json::Document& document) {
  std::size_t count = 0;
  for (json::TokenId id = 0; id < document.size(); ++id) count += document.text(id)[0] == '-' ? 1 : 0;
  return count;
}

void expect_same_value(const json::Document& document, const json::Edits& edits, const std::string& name) {
  const json::Parsed parsed = json::try_parse(json::render(document, edits).bytes);
  if (!parsed.document) FAIL() << name << ": " << parsed.error.cause << " from " << document.source();
  EXPECT_FALSE(json::first_difference({&document}, {&*parsed.document})) << name << " of " << document.source();
  EXPECT_EQ(negative_numbers(*parsed.document), negative_numbers(document)) << name << " lost the sign of a zero";
}

std::vector<json::Document> samples() {
  std::vector<json::Document> documents;
  documents.push_back(
      parse(R"([0, -0, -0.0, 0e5, 0.00e-3, 1E+02, 10.0e-1, 1e1000000000, -2.50e-99999999999999999999])"));
  documents.push_back(parse(R"( {"":"","\u0000\/":"\\u0041\\","10":[[],{ }],"9":"\uD83D\ude00"} )"));
  for (std::uint64_t seed = 1; seed <= 40; ++seed)
    documents.push_back(parse(generate({.size = seed * seed / 3 + 1, .seed = seed})));
  return documents;
}

TEST(Spellings, KeepTheValueAndSoDoesAnySubsetOfTheirEdits) {
  Random random(1);
  for (const json::Document& document : samples()) {
    for (const Spelling& spelling : catalogue()) {
      json::Edits edits = spelling.edits(document, 1);
      expect_same_value(document, edits, spelling.name);
      std::erase_if(edits, [&](const json::Edit&) { return random.below(2) == 0; });
      if (spelling.family() != Family::framing) expect_same_value(document, edits, spelling.name);
    }
  }
}

TEST(Spellings, ChangeOnlyTheAspectOfTheirFamily) {
  for (const json::Document& document : samples()) {
    for (const Spelling& spelling : catalogue()) {
      const auto family = spelling.family();
      if (!family || family == Family::whitespace) continue;
      for (const json::Edit& edit : spelling.edits(document, 1))
        EXPECT_EQ(site_of(document, edit).family, family) << spelling.name;
    }
  }
}

TEST(Spellings, WriteWhatTheirDescriptionsSay) {
  const std::vector<std::array<std::string, 3>> rows{
      {"reversed", R"({"a":1, "b":{"c":2,"d":3}})", R"({"b":{"d":3,"c":2}, "a":1})"},
      {"by-length", R"({"bb":1,"c":2,"aa":3})", R"({"c":2,"aa":3,"bb":1})"},
      {"indent-tabs", R"({"a":[1],"b":{}})", "{\n\t\"a\": [\n\t\t1\n\t],\n\t\"b\": {}\n}"},
      {"cr", "[\r\n1\n]\n", "[\r1\r]\r"},
      {"space-in-empty", "[[],{}]", "[[ ],{ }]"},
      {"key-letters", R"({"a1":"a"})", R"({"\u00611":"a"})"},
      {"value-non-ascii", "\"\u00e9\U0001F600\"", R"("\u00e9\ud83d\ude00")"},
      {"value-unescaped", R"("\u2028\/\u000A")", "\"\u2028/\\n\""},
      {"integer", "[3.0,-0.0,2.5,1e2,1e400]", "[3,-0,2.5,100,1e400]"},
      {"point-right", "[19.99,0.05,0.0]", "[1999e-2,5e-2,0e-1]"},
      {"point-left", "19.99", "0.001999e4"},
      {"zeros-3", "[1,1.5e3]", "[1.000,1.5000e3]"},
      {"jackson", R"({"a":[1.5e7,{}],"b":[]})", "{\n  \"a\" : [ 1.5E7, { } ],\n  \"b\" : [ ]\n}"},
      {"go", R"({"b":"<\u0008\f","a":1e-07})", "{\"a\":1e-7,\"b\":\"\\u003c\\b\\f\"}\n"},
      {"php", R"(["/",1.0,1e20,1e-7])", R"(["\/",1,1.0e+20,1.0e-7])"},
      {"ruby", "[1.00,1e20,1e-7]", "[1.0,1.0e+20,1.0e-07]"},
      {"jackson", "\"\U0001F600\\u001f/\"", R"("\uD83D\uDE00\u001F/")"},
      {"jackson-3", R"("\uD83D\uDE00\u001f\/")", "\"\U0001F600\\u001F/\""},
      {"gson", R"(["a='",1e20,3])", R"(["a\u003d\u0027",1.0E20,3])"},
      {"postgresql", R"({"bb":1.50,"c":[1e2,1e-7]})", R"({"c": [100, 0.0000001], "bb": 1.50})"},
      {"dotnet", "\"+\\\"\u00e9\"", R"("\u002B\u0022\u00E9")"},
  };
  for (const auto& [name, text, expected] : rows) EXPECT_EQ(spelled(name, text).bytes, expected) << name;
}

// The expected texts are the output of the versions that docs/spellings.md names.
TEST(Serializers, TurnToExponentsWhereTheRealOnesDo) {
  const std::string text = "[1.00,1e14,1e15,1234567890123456.5,1e16,1e17,1e-4,1.5e-5,1e-6,1e-9,1e-10]";
  const std::vector<std::array<std::string, 2>> rows{
      {"go",
       "[1,100000000000000,1000000000000000,1234567890123456.5,10000000000000000,100000000000000000,0.0001,"
       "0.000015,0.000001,1e-9,1e-10]\n"},
      {"php",
       "[1,100000000000000,1000000000000000,1234567890123456.5,10000000000000000,1.0e+17,0.0001,1.5e-5,1.0e-6,"
       "1.0e-9,1.0e-10]"},
      {"ruby",
       "[1.0,100000000000000.0,1.0e+15,1234567890123456.5,1.0e+16,1.0e+17,0.0001,1.5e-05,1.0e-06,1.0e-09,"
       "1.0e-10]"},
      {"ruby-4",
       "[1.0,100000000000000.0,1e+15,1234567890123456.5,1e+16,1e+17,0.0001,0.000015,0.000001,0.000000001,"
       "1e-10]"},
      {"orjson",
       "[1.0,100000000000000.0,1000000000000000.0,1234567890123456.5,1e+16,1e+17,0.0001,0.000015,1e-6,1e-9,"
       "1e-10]"},
      {"jackson",
       "[ 1.0, 1.0E14, 1.0E15, 1.2345678901234565E15, 1.0E16, 1.0E17, 1.0E-4, 1.5E-5, 1.0E-6, 1.0E-9, "
       "1.0E-10 ]"},
      {"dotnet",
       "[1,100000000000000,1000000000000000,1234567890123456.5,10000000000000000,1E+17,0.0001,1.5E-05,1E-06,"
       "1E-09,1E-10]"},
  };
  for (const auto& [name, expected] : rows) EXPECT_EQ(spelled(name, text).bytes, expected) << name;
}

std::string many_numbers_and(std::string_view last) {
  std::string text = "[";
  for (int count = 0; count < 10'000; ++count) text += "1.50,";
  return text.append(last).append("]");
}

TEST(Plan, LetsSpellingsShareARunOnlyWithinTheLimitOfBytes) {
  const auto runs_within = [](std::uint64_t max_bytes) {
    Scope scope = make_scope(Names{"zeros-8", "key-letters"}, {});
    scope.max_bytes = max_bytes;
    Plan plan = respell_each(parse(R"({"ab":1})"), scope, [](const Spelling&, const json::Input&) {});
    combine(plan.recipes, 100);
    return plan.recipes.size();
  };
  EXPECT_EQ(runs_within(27), 1U);
  EXPECT_EQ(runs_within(26), 2U);
}

TEST(Spellings, WithHundredsOfZerosReachTheLastMemberNameOfALargeDocument) {
  const std::string bytes = spelled("zeros-100", many_numbers_and(R"({"late":7})")).bytes;
  EXPECT_TRUE(bytes.ends_with(R"(1.50,{"late":7.)" + std::string(100, '0') + "}]"));
}

TEST(Boundaries, AreExactToTheByte) {
  const std::string text = "{\n\"a\": \"x\u00e9\"}";
  for (const std::size_t size : {1023, 4095, 4096, 8191, 8192, 65535, 65536}) {
    const std::string bytes = spelled("character-at-" + std::to_string(size), text).bytes;
    EXPECT_EQ((bytes.find("\u00e9") + 1) % size, 0U) << size;
  }
  const std::string bytes = spelled("character-at-column-4095", text).bytes;
  EXPECT_EQ((bytes.find("\u00e9") - bytes.find('\n')) % 4095, 0U);
}

TEST(Delivery, CutsAFourByteCharacterEverywhere) {
  EXPECT_EQ(spelled("byte-by-byte", "\"\U0001F600\"").cuts, (std::vector<std::uint32_t>{1, 2, 3, 4, 5}));
}

TEST(Divide, GivesPiecesThatTogetherDoTheSame) {
  const json::Document document = parse('"' + std::string(100, 'a') + "1/" + std::string(100, 'b') + '"');
  const json::Edits whole = edits_of(select(Names{"value-letters"}, {}), document, {});
  const json::Edits pieces = divide(document, std::get<json::Splice>(whole.at(0)));
  EXPECT_EQ(pieces.size(), 50U);
  EXPECT_EQ(json::render(document, pieces), json::render(document, whole));
}

TEST(Selection, TakesFamiliesNamesAndEveryday) {
  EXPECT_EQ(select(Names{"order,crlf"}, Names{"reversed"}).size(), 6U);
  EXPECT_EQ(select(Names{"everyday"}, {}).size(), 12U);
  EXPECT_THROW(select(Names{"numbers"}, {}), Error);
  EXPECT_THROW(select(Names{"order"}, Names{"order"}), Error);
}

TEST(Selection, ASkippedFamilyIsLeftOutOfSerializersToo) {
  const json::Document document = parse(R"({"b": 1.0, "a": 2})");
  const Scope scope = make_scope(Names{"go"}, Names{"number,whitespace"});
  EXPECT_EQ(json::render(document, edits_of(scope.spellings, document, scope)).bytes, R"({"a": 2, "b": 1.0})");
}

TEST(Catalogue, HasUniqueNamesThatTheManualLists) {
  const std::string manual = read_file(JOSTLE_SPELLINGS_PAGE);
  std::set<std::string> names;
  for (const Spelling& spelling : catalogue()) {
    EXPECT_TRUE(names.insert(spelling.name).second) << spelling.name;
    EXPECT_NE(manual.find('`' + spelling.name + '`'), std::string::npos) << spelling.name;
  }
}

}  // namespace
}  // namespace jostle::spell
