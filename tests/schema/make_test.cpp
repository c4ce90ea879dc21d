#include <gmock/gmock.h>

#include <set>
#include <string>
#include <vector>

#include "base/format.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"
#include "mutate/formats/hosts.hpp"
#include "schema/compile.hpp"
#include "schema/formats.hpp"
#include "schema/make/documents.hpp"
#include "schema/make/editor.hpp"
#include "schema/make/fixture_edits.hpp"
#include "schema/make/pattern_strings.hpp"
#include "schema/make/random_writer.hpp"
#include "schema/validate.hpp"

namespace jostle::schema {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::UnorderedElementsAre;
using Texts = std::vector<std::string>;

/// The systematic ones, and some more.
Texts documents_of(const std::string& text, const DocumentOptions& options = {}, std::uint64_t more = 0) {
  const Schema schema = compile(text);
  const Documents documents(schema, options);
  Texts texts;
  for (std::uint64_t number = 0; number < documents.systematic() + more; ++number)
    texts.push_back(documents.at(number).text);
  return texts;
}

/// Each as "rule at pointer: document".
Texts broken_rules_of(const std::string& text, Conformity conformity = Conformity::invalid) {
  const Schema schema = compile(text);
  const Documents documents(schema, {conformity});
  Texts lines;
  for (std::uint64_t number = 0; number < documents.systematic(); ++number) {
    const MadeDocument made = documents.at(number);
    const BrokenRule rule = made.broken.value();
    lines.push_back(formatted("{} at {}: {}", schema.place(rule.node, rule.keyword).pointer, rule.pointer, made.text));
  }
  return lines;
}

std::string why_no_document(const std::string& text, const DocumentOptions& options = {}) {
  try {
    documents_of(text, options);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

Texts edited_fixtures(const std::string& text, const std::string& source, Conformity conformity = Conformity::valid) {
  const Schema schema = compile(text);
  const json::Document fixture = json::parse(source, "fixture");
  const FixtureEdits edits(schema, fixture);
  Texts texts;
  for (std::size_t number = 0; number < edits.size(); ++number) {
    const std::optional<FixtureEdit> edit = edits.at(number);
    if (edit && edit->conformity == conformity) texts.push_back(make::spliced(source, edit->splice));
  }
  return texts;
}

Validation validation_of(const Schema& schema, const std::string& text) {
  const json::Document document = json::parse(text, "document");
  return validate(schema, schema.root, {&document}, {.also_as_doubles = true, .check_format = check_format});
}

const Texts demanding_schemas = {
    R"({"type":"integer","allOf":[{"multipleOf":6},{"multipleOf":35}],"exclusiveMinimum":1000,"not":{"multipleOf":4}})",
    R"({"type":"number","exclusiveMinimum":0.001,"exclusiveMaximum":0.0011})",
    R"({"type":"integer","minimum":1e30})",
    R"({"type":"string","allOf":[{"pattern":"^x-"},{"pattern":"\\d{3}$"}],"minLength":12,"maxLength":14})",
    R"({"type":"string","pattern":"^(?=.*[A-Z])(?=.*\\d)(?=.*[#?!]).{12,20}$"})",
    R"({"type":"string","format":"email","minLength":40})",
    R"({"type":"array","items":{"type":"integer","minimum":1,"maximum":40},"minItems":40,"uniqueItems":true})",
    R"({"type":"array","items":{"type":"string"},"minItems":300,"uniqueItems":true})",
    R"({"type":"array","prefixItems":[{"type":"string"}],"contains":{"const":7},"minContains":2,"maxContains":2})",
    R"({"type":"array","allOf":[{"contains":{"type":"null"}},{"contains":{"type":"object"}}]})",
    R"({"type":"object","propertyNames":{"pattern":"^[A-Z]{2}$"},"minProperties":30,"additionalProperties":{"const":1}})",
    R"({"type":"object","properties":{"a":{},"b":{},"c":{}},"minProperties":1,"maxProperties":1})",
    R"({"type":"object","properties":{"a":{},"b":{},"c":{}},"oneOf":[{"required":["a"]},{"required":["b"]}],
        "dependentRequired":{"c":["a"]},"dependentSchemas":{"b":{"required":["d"]}}})",
    R"({"oneOf":[{"properties":{"a":{"type":"string"}},"additionalProperties":false},
                 {"properties":{"b":{"type":"string"}},"additionalProperties":false}]})",
    R"({"type":"object","properties":{"kind":{"enum":["a","b","c"]}},"unevaluatedProperties":false,
        "if":{"properties":{"kind":{"const":"a"}}},"then":{"properties":{"n":{"type":"integer"}},"required":["n"]}})",
    R"({"anyOf":[{"type":"object","required":["l","r"],"properties":{"l":{"$ref":"#"},"r":{"$ref":"#"}}},{"type":"null"}]})",
    R"({"type":"object","not":{"anyOf":[{"maxProperties":1},{"not":{"required":["a"]}}]}})",
    R"({"not":{"anyOf":[true,{"properties":{"a":true}}],"unevaluatedProperties":false}})",
    R"({"type":"object","required":["url"],"properties":{"url":{"format":"uri","pattern":"^https://.+\\.svg$"}}})",
    R"({"$ref":"http://json-schema.org/draft-07/schema#"})",
};

TEST(InvalidDocuments, HaveTheBrokenMemberInItsPlaceAmongTheSmallest) {
  const std::string text = R"({"required":["b"],"minProperties":2,"properties":{
      "a":{"enum":["long"]},"b":{"const":1},"c":{"const":2},"d":{"enum":["last"]}}})";
  EXPECT_THAT(documents_of(text, {Conformity::invalid}),
              IsSupersetOf({R"({"a":"LONG","b":1})", R"({"b":1,"c":3})", R"({"b":1,"d":"LAST"})"}));
}

TEST(ValidDocuments, AreValidByConstructionBeforeAnyIsThrownAway) {
  for (const std::string& text : demanding_schemas) {
    const Schema schema = compile(text);
    const make::Graph graph = make::solve(schema, {});
    ASSERT_FALSE(graph[make::root_slot].shapes.empty()) << text;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      std::string made;
      make::RandomWriter(graph, Random(seed), made).value(make::root_slot, graph[make::root_slot].least + 500);
      EXPECT_EQ(validation_of(schema, made).validity, Validity::valid) << text << '\n' << made;
    }
  }
}

TEST(ValidDocuments, StartWithTheSmallest) {
  EXPECT_EQ(
      documents_of(
          R"({"required":["a"],"properties":{"a":{"type":"array","minItems":2,"items":{"minimum":0}},"b":{}}})")[0],
      R"({"a":[0,0]})");
}

TEST(ValidDocuments, VisitEveryListedValueAndBoundary) {
  EXPECT_THAT(documents_of(R"({"anyOf":[{"enum":["a",[1]]},{"type":"integer","exclusiveMinimum":-5,"maximum":900}]})"),
              IsSupersetOf({R"("a")", "[1]", "-4", "900", "0"}));
  EXPECT_THAT(documents_of(R"({"type":"array","items":{"const":1},"minItems":1,"maxItems":6})"),
              IsSupersetOf({"[1]", "[1,1,1,1,1,1]"}));
  EXPECT_THAT(documents_of(R"({"type":"string","minLength":3,"maxLength":50})"),
              IsSupersetOf({testing::SizeIs(5), testing::SizeIs(52)}));
  EXPECT_THAT(documents_of(R"({"type":"integer","format":"int32"})"), IsSupersetOf({"-2147483648", "2147483647"}));
}

TEST(ValidDocuments, VisitEveryMemberThoughTheyExcludeEachOther) {
  EXPECT_THAT(documents_of(R"({"properties":{"a":{"const":1},"b":{"const":2},"c":{"const":3}},"maxProperties":1})"),
              IsSupersetOf({R"({"a":1})", R"({"b":2})", R"({"c":3})"}));
  EXPECT_THAT(documents_of(R"({"properties":{"a":{"const":1},"b":{"const":2}},"not":{"required":["a","b"]}})"),
              IsSupersetOf({R"({"a":1})", R"({"b":2})"}));
}

TEST(ValidDocuments, TakeEachOfManyConditions) {
  std::string conditions = "true";
  for (int kind = 0; kind < 30; ++kind) {
    conditions +=
        formatted(R"(,{{"if":{{"properties":{{"kind":{{"const":{0}}}}}}},"then":{{"required":["m{0}"]}}}})", kind);
  }
  const Texts documents =
      documents_of(formatted(R"({{"type":"object","required":["kind"],"allOf":[{}]}})", conditions));
  for (int kind = 0; kind < 30; ++kind) EXPECT_THAT(documents, Contains(HasSubstr(formatted(R"("m{}")", kind))));
}

TEST(ValidDocuments, UseOnlyTheExamplesAndDefaultsThatAreValid) {
  const Texts documents =
      documents_of(R"({"type":"string","format":"date","examples":["2001-02-03","soon",7],"default":"1999-09-09"})");
  EXPECT_THAT(documents, IsSupersetOf({R"("2001-02-03")", R"("1999-09-09")"}));
  EXPECT_THAT(documents, Each(testing::SizeIs(12)));
}

TEST(ValidDocuments, HaveOnlyTheTypesThatASchemaIsAbout) {
  EXPECT_THAT(documents_of(R"({"properties":{"a":{"type":"null"}}})", {}, 20), Each(testing::StartsWith("{")));
  EXPECT_THAT(documents_of(R"({"required":["a"],"properties":{"a":{"$ref":"#"}}})"), Contains("null"));
}

TEST(ValidDocuments, DependOnTheSeedOnlyAfterTheSystematicOnes) {
  const std::string text = R"({"type":"array","items":{"type":"number"},"minItems":3})";
  EXPECT_EQ(documents_of(text, {.seed = 1}), documents_of(text, {.seed = 2}));
  EXPECT_EQ(documents_of(text, {.seed = 1}, 5), documents_of(text, {.seed = 1}, 5));
  EXPECT_NE(documents_of(text, {.seed = 1}, 5), documents_of(text, {.seed = 2}, 5));
}

TEST(SizedDocuments, AreExactAndMadeOfContentWhereTheSchemaHasRoom) {
  for (const char* text :
       {R"({"type":"string"})", R"({"type":"object","additionalProperties":{"type":"integer"}})",
        R"({"properties":{"id":{"type":"integer"},"rows":{"items":{"properties":{"n":{"type":"number"}}}}}})"}) {
    const Schema schema = compile(text);
    for (const Conformity conformity : {Conformity::valid, Conformity::invalid}) {
      for (const std::uint64_t size : {20U, 333U, 5000U}) {
        const std::string made = Documents(schema, {conformity, 1, size}).at(0).text;
        EXPECT_EQ(made.size(), size);
        EXPECT_EQ(validation_of(schema, made).violations.size(), conformity == Conformity::valid ? 0U : 1U) << made;
        if (conformity == Conformity::valid) {
          EXPECT_GT(made.find_last_not_of(' ') + 100, size) << text;
        }
      }
    }
  }
}

TEST(SizedDocuments, ArePaddedOrRefusedWhereItHasNot) {
  EXPECT_THAT(documents_of(R"({"const":true})", {.size = 6}, 1), ElementsAre("true  "));
  EXPECT_THAT(why_no_document(R"({"const":true})", {.size = 3}), HasSubstr("the smallest that was found has 4"));
}

TEST(InvalidDocuments, BreakEachRuleByTheLeastAmount) {
  EXPECT_THAT(broken_rules_of(R"({"type":"object","required":["n"],"additionalProperties":false,
                                  "properties":{"n":{"type":"integer","minimum":10,"exclusiveMaximum":20,"multipleOf":5}}})"),
              UnorderedElementsAre(
                  "/required at : {}", HasSubstr("/additionalProperties at /unknown_member"), HasSubstr("/type at :"),
                  R"(/properties/n/minimum at /n: {"n":5})", R"(/properties/n/exclusiveMaximum at /n: {"n":20})",
                  R"(/properties/n/multipleOf at /n: {"n":11})", R"(/properties/n/type at /n: {"n":"10"})"));
  EXPECT_THAT(broken_rules_of(R"({"items":{"const":1},"minItems":1,"maxItems":2})"),
              UnorderedElementsAre("/minItems at : []", "/maxItems at : [1,1,1]", "/items/const at /0: [2]"));
  EXPECT_THAT(broken_rules_of(R"({"pattern":"^x+$","minLength":3,"maxLength":4})"),
              UnorderedElementsAre(R"(/minLength at : "xx")", R"(/maxLength at : "xxxxx")", HasSubstr("/pattern at")));
}

TEST(InvalidDocuments, ReachEveryKindOfRule) {
  const std::vector<std::pair<std::string, std::string>> rules = {
      {"/uniqueItems", R"({"uniqueItems":true})"},
      {"/contains", R"({"contains":{"const":1}})"},
      {"/maxContains", R"({"contains":{"const":1},"maxContains":1})"},
      {"/items", R"({"prefixItems":[{}],"items":false})"},
      {"/unevaluatedProperties", R"({"unevaluatedProperties":false})"},
      {"/propertyNames/maxLength", R"({"propertyNames":{"maxLength":20}})"},
      {"/minProperties", R"({"minProperties":2})"},
      {"/maxProperties", R"({"maxProperties":2})"},
      {"/dependentRequired", R"({"dependentRequired":{"a":["b"]}})"},
      {"/then/required", R"({"if":{"required":["a"]},"then":{"required":["b"]}})"},
      {"/not", R"({"type":"string","not":{"pattern":"^tmp-"}})"},
      {"/oneOf", R"({"type":"integer","oneOf":[{"maximum":500},{"minimum":500}]})"},
      {"/enum", R"({"type":"string","enum":["a","b"]})"},
  };
  for (const auto& [rule, text] : rules)
    EXPECT_THAT(broken_rules_of(text), Contains(testing::StartsWith(rule + " at"))) << text;
}

TEST(InvalidDocuments, BreakOneRuleAlsoWhenTheyAreRandom) {
  for (const std::string& text : demanding_schemas) {
    const Schema schema = compile(text);
    const Documents documents(schema, {Conformity::invalid});
    for (std::uint64_t number = documents.systematic(); number < documents.systematic() + 3; ++number) {
      EXPECT_EQ(validation_of(schema, documents.at(number).text).violations.size(), 1U) << text;
    }
  }
}

TEST(InvalidDocuments, KeepFormatsApart) {
  EXPECT_THAT(why_no_document(R"({"format":"date"})", {Conformity::invalid}), HasSubstr("breaks exactly one rule"));
  EXPECT_THAT(broken_rules_of(R"({"format":"date"})", Conformity::wrong_format),
              ElementsAre(testing::EndsWith(R"(-02-30")")));
}

TEST(Refusals, NameThePlaceThatHasNoValue) {
  EXPECT_THAT(
      why_no_document(
          R"({"type":"object","required":["a"],"properties":{"a":{"type":"integer","minimum":3,"maximum":2}}})"),
      HasSubstr("#/properties/a: no document can be made"));
  EXPECT_THAT(why_no_document(R"({"type":"object","required":["a"],"properties":{"a":{"$ref":"#"}}})"),
              HasSubstr("without end"));
  EXPECT_THAT(why_no_document(R"({"type":"array","items":{"type":"boolean"},"minItems":3,"uniqueItems":true})"),
              HasSubstr("no value was found"));
}

TEST(Branches, EachOfAThousandWithATagGetsADocument) {
  std::string branches = R"({"required":["other"]})";
  for (int number = 1; number < 1000; ++number)
    branches += formatted(R"(,{{"required":["kind"],"properties":{{"kind":{{"const":{}}}}}}})", number);
  for (const char* type : {R"("type":"object",)", ""}) {
    const Texts documents = documents_of(formatted(R"({{{}"oneOf":[{}]}})", type, branches));
    for (int number = 1; number < 1000; ++number)
      ASSERT_THAT(documents, Contains(formatted(R"({{"kind":{}}})", number)));
  }
}

TEST(Branches, EachOfAThousandGetsADocumentIfItsNameOrAnOptionalTagTellsItApart) {
  for (const auto& [branch, document] :
       {std::pair{R"({"required":["k#"],"properties":{"k#":{"const":0}}})", R"({"k#":0})"},
        {R"({"properties":{"kind":{"const":#}}})", R"({"kind":#})"}}) {
    Texts branches;
    for (int number = 0; number < 1000; ++number) branches.push_back(replaced(branch, "#", std::to_string(number)));
    const Texts documents = documents_of(formatted(R"({{"oneOf":[{}]}})", joined(branches, ",")));
    for (int number = 0; number < 1000; ++number)
      ASSERT_THAT(documents, Contains(replaced(document, "#", std::to_string(number))));
  }
}

/// A `oneOf` of seventy branches, each the pattern with its number for `#`, beside the other keywords.
std::string seventy(std::string_view pattern, std::string_view others) {
  Texts branches;
  for (int number = 0; number < 70; ++number)
    branches.push_back(replaced(std::string(pattern), "#", std::to_string(number)));
  return formatted(R"({{{}"type":"object","oneOf":[{}]}})", others, joined(branches, ","));
}

TEST(Branches, AnOptionalTagIsLeftOutWhereTheRestOfTheSchemaForbidsIt) {
  const std::string_view branch = R"({"required":["v"],"properties":{"kind":{"const":#},"v":{"enum":[[#]]}}})";
  for (const char* others : {R"("maxProperties":1,)", R"("not":{"required":["kind"]},)",
                             R"("properties":{"v":{}},"additionalProperties":false,)"})
    EXPECT_THAT(documents_of(seventy(branch, others)), Contains(R"({"v":[69]})")) << others;
}

TEST(Branches, AnInvalidDocumentMatchesTwoOfManyThatNamesTellApart) {
  const Schema schema = compile(seventy(R"({"required":["k#"]})", ""));
  const Documents documents(schema, {.conformity = Conformity::invalid});
  Texts texts;
  for (std::uint64_t number = 0; number < documents.systematic(); ++number) texts.push_back(documents.at(number).text);
  EXPECT_THAT(texts, Contains(testing::AllOf(HasSubstr(R"("k41")"), HasSubstr(R"("k42")"))));
}

TEST(Documents, TheFirstOnesDoNotDependOnHowManyAreAskedFor) {
  const Schema schema = compile(R"({"type":"object","required":["a"],"properties":{"a":{"enum":[1,2,3,4]},
      "b":{"oneOf":[{"type":"integer","minimum":3},{"type":"string","maxLength":2}]},"c":{"type":"boolean"}}})");
  for (const Conformity conformity : {Conformity::valid, Conformity::invalid}) {
    const Documents all(schema, {.conformity = conformity});
    for (std::uint64_t count = 1; count < all.systematic() + 3; ++count)
      EXPECT_EQ(Documents(schema, {.conformity = conformity, .count = count}).at(count - 1).text,
                all.at(count - 1).text);
  }
}

TEST(Refusals, AreQuickForValuesThatAreTooLarge) {
  for (const char* text : {R"({"type":"array","minItems":1000000000})", R"({"type":"string","minLength":1000000000})",
                           R"({"type":"object","minProperties":1000000000})"}) {
    EXPECT_THAT(why_no_document(text), HasSubstr("too large")) << text;
  }
  EXPECT_THAT(documents_of(R"({"properties":{"a":{"type":"array","minItems":1000000000}}})", {}, 5), Each("{}"));
}

TEST(Safety, NothingMadeUpNamesARealHostFileOrCommand) {
  const std::string text = R"({"required":["host","url","out_dir","command","port"],"properties":{
      "host":{"type":"string","maxLength":30,"default":"localhost"},"url":{"format":"uri","examples":["https://github.com/x"]},
      "out_dir":{"type":"string","pattern":"^/","default":"/etc"},"command":{"type":"string","examples":["rm -rf x"]},
      "port":{"type":"integer","minimum":1,"maximum":65535,"default":22},"repo":{"pattern":"^https://github\\.com/"}}})";
  for (const std::string& made : documents_of(text, {}, 50)) {
    const json::Document document = json::parse(made, "document");
    const auto member = [&](std::string_view name) { return document.member(json::root, name).value(); };
    for (const char* name : {"host", "url"}) {
      for (const auto& each : mutate::formats::endpoints_in(document.content(member(name)), true))
        EXPECT_TRUE(each.reserved) << made;
    }
    EXPECT_THAT(std::string(document.content(member("out_dir"))), HasSubstr("jostle-absent"));
    EXPECT_THAT(std::string(document.content(member("command"))), testing::AnyOf("", HasSubstr("jostle-absent")));
    EXPECT_EQ(document.text(member("port")), "9");
    EXPECT_THAT(made, Not(HasSubstr("github")));
  }
}

TEST(Safety, AnExampleThatMayReachSomethingRealIsPassedOver) {
  for (const char* example : {".", "./", "src/..", "$HOME", "${HOME}/x", "~root", "%TEMP%", "*", "src/*.js"}) {
    const Texts made = documents_of(formatted(R"({{"properties":{{"outDir":{{"default":"{}"}}}}}})", example));
    EXPECT_THAT(made, Each(Not(HasSubstr(json::quote(example)))));
  }
  for (const char* example : {".", "$HOME/.cache", "**/*", "unix:/run/a.sock", "file:/etc/hosts", "git@forge:a/b"})
    EXPECT_THAT(documents_of(formatted(R"({{"default":"{}"}})", example)), Not(Contains(json::quote(example))));
  EXPECT_THAT(documents_of(R"({"format":"hostname","default":"db"})"), Not(Contains(R"("db")")));
  EXPECT_THAT(documents_of(R"({"examples":["$5","*","a.b"]})"), IsSupersetOf({R"("$5")", R"("*")", R"("a.b")"}));
}

TEST(Safety, APatternForHostsGetsOnlyReservedOnes) {
  for (const char* pattern : {R"(^[^@]+@[^@]+\\.[a-z]{2,}$)", R"(^([a-z]+\\.)+[a-z]{2,3}$)", R"(^git@[a-z.]+:\\w+$)"}) {
    EXPECT_THAT(documents_of(formatted(R"({{"type":"string","pattern":"{}"}})", pattern), {}, 30),
                Each(HasSubstr("example.com")));
  }
}

TEST(Safety, APathIsNeverTheCurrentFolder) {
  EXPECT_THAT(why_no_document(R"({"type":"object","required":["dir"],
                                  "properties":{"dir":{"type":"string","pattern":"^[./]+$"}}})"),
              HasSubstr("might name a real host, file or command"));
}

TEST(Safety, AMapHoldsWhatItsNameSays) {
  const std::string text = R"({"properties":{"ports":{"additionalProperties":{"type":"integer"}},
      "servers":{"additionalProperties":{"type":"string","minLength":1}}}})";
  const Texts made = documents_of(text, {}, 30);
  EXPECT_THAT(made, Contains(HasSubstr(R"(.example.com":")")));
  EXPECT_THAT(made, Each(Not(testing::ContainsRegex(R"(":[1-9]|"[a-z-]+"[,}])"))));
}

TEST(Safety, ARealHostIsUsedOnlyIfThereIsNoDocumentWithoutIt) {
  EXPECT_THAT(documents_of(R"({"type":"string","pattern":"^https://github\\.com/$"})"),
              ElementsAre(R"("https://github.com/")"));
}

TEST(Safety, AnEditLeavesAFixturesPortAndFolderAlone) {
  EXPECT_THAT(
      edited_fixtures(R"({"properties":{"port":{"type":"integer","minimum":1},"out":{"type":"string","minLength":1}}})",
                      R"({"port":8080,"out":"/srv/data/a.txt"})"),
      Each(Not(testing::AnyOf(HasSubstr(R"("port":9,"out":"/)"), HasSubstr(R"(8080,"out":"a")")))));
}

TEST(FixtureEdits, AddMembersFirstAndKeepEveryOtherByte) {
  const Texts edited = edited_fixtures(
      R"({"properties":{"n":{"type":["integer","null"],"maximum":9},"size":{"enum":["s","m"]},"gift":{"type":"boolean"}}})",
      R"({ "n": 1, "size": "s" })");
  EXPECT_EQ(edited.at(0), R"({ "n": 1, "size": "s","gift":true })");
  EXPECT_THAT(edited, IsSupersetOf({R"({ "n": null, "size": "s" })", R"({ "n": 9, "size": "s" })",
                                    R"({ "n": 1, "size": "m" })", R"({ "n": 1, "size": "s","gift":false })"}));
}

TEST(FixtureEdits, FollowTheBranchThatTheFixtureHasTaken) {
  EXPECT_THAT(edited_fixtures(R"({"additionalProperties":{"oneOf":[
                  {"required":["kind"],"properties":{"kind":{"const":"a"},"x":{"const":1}}},
                  {"required":["kind"],"properties":{"kind":{"const":"b"},"y":{"const":2}}}]}})",
                              R"({"mine":{"kind":"b"}})"),
              IsSupersetOf({R"({"mine":{"kind":"b","y":2}})", R"({"mine":{"kind":"a","x":1}})"}));
}

TEST(FixtureEdits, AreMadeThoughOnlyTheFixtureHasAValueForARequiredMember) {
  EXPECT_THAT(
      edited_fixtures(
          R"({"required":["url"],"properties":{"url":{"pattern":"^https://\\w+\\.github\\.io$"},"n":{"const":1}}})",
          R"({"url":"https://mine.github.io"})"),
      testing::AllOf(Contains(R"({"url":"https://mine.github.io","n":1})"),
                     Each(Not(testing::ContainsRegex("//[^m]")))));
}

TEST(FixtureEdits, VaryAFormatAroundTheFixturesOwnValue) {
  const std::string text = R"({"format":"date-time"})";
  EXPECT_THAT(edited_fixtures(text, R"("2023-02-26T17:36:18.266Z")"), Contains(R"("2023-02-26T17:36:18Z")"));
  EXPECT_THAT(edited_fixtures(text, R"("2023-02-26T17:36:18Z")", Conformity::wrong_format),
              Contains(R"("2023-02-26")"));
}

TEST(FixtureEdits, BreakRulesInsideMembersThatTheFixtureLacks) {
  EXPECT_THAT(edited_fixtures(R"({"properties":{"error":{"properties":{"stack":{"type":"string"}}}}})", "{}",
                              Conformity::invalid),
              Contains(R"({"error":{"stack":1}})"));
}

TEST(PatternStrings, MatchTheirPatterns) {
  make::Alphabets alphabets;
  for (const char* source :
       {R"(^[A-Z]{2}-\d{4}(\.\d+)?$)", R"(^(?<q>['"])\w+\k<q>(a|b)\2$)", R"(^\p{Script=Greek}+[^\x00-\x7f]$)",
        R"(^[\u4e00-\u9fa5]{2}\u{1F600}\uD83D\uDE01\cJ\x41é$)", R"(^(|a|(?:bc)+?)*[\]\\-]\s\S{,}$)", "^(?:[]|x)$"}) {
    const Pattern pattern(source);
    const make::PatternStrings strings(source, alphabets);
    Random random(1);
    for (std::uint64_t length = 0; length < 20; ++length) {
      const std::string text = strings.sample(random, {.length = length, .is_plain = length % 2 == 0});
      EXPECT_EQ(pattern.search(text), true) << source << ' ' << text;
    }
  }
}

TEST(Formats, GiveVariedValuesOfTheirOwn) {
  for (const char* format : {"date-time", "date", "time", "duration", "uuid", "email", "idn-email", "hostname",
                             "idn-hostname", "ipv4", "ipv6", "uri", "iri", "uri-reference", "iri-reference",
                             "uri-template", "json-pointer", "relative-json-pointer", "regex"}) {
    const Texts documents = documents_of(formatted(R"({{"format":"{}"}})", format), {}, 30);
    EXPECT_GT(std::set(documents.begin(), documents.end()).size(), 10U) << format;
    for (const std::string& made : documents) {
      EXPECT_EQ(check_format(format, json::unescape(made.substr(1, made.size() - 2))), Validity::valid) << made;
    }
  }
}

TEST(Formats, AreUnclearWhereValidatorsDiffer) {
  EXPECT_EQ(check_format("date", "2024-02-29"), Validity::valid);
  EXPECT_EQ(check_format("date", "2100-02-29"), Validity::invalid);
  EXPECT_EQ(check_format("ipv6", "1::2::3"), Validity::invalid);
  EXPECT_EQ(check_format("time", "23:59:60Z"), Validity::unclear);
  EXPECT_EQ(check_format("hostname", "xn--a.example"), Validity::unclear);
}

}  // namespace
}  // namespace jostle::schema
