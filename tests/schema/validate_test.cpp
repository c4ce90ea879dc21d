// What the official suite does not ask of the validator: doubles, bounds on its work, and naming the rule.
#include "schema/validate.hpp"

#include <gmock/gmock.h>

#include <string>

#include "base/format.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"
#include "schema/compile.hpp"
#include "schema/standing.hpp"

namespace jostle::schema {
namespace {

Validity judged(const std::string& schema_text, const std::string& text, bool also_as_doubles = false) {
  const Schema schema = compile(schema_text);
  const json::Document document = json::parse(text, "the document");
  return validity(schema, schema.root, {&document}, {.also_as_doubles = also_as_doubles});
}

std::string said_of(const std::string& schema_text, std::string_view text, std::string_view trusted = {}) {
  return standing_of(compile(schema_text), text, trusted).describe();
}

bool is_undoubted(const std::string& schema_text, const std::string& text, std::string_view trusted = {}) {
  return is_beyond_doubt(compile(schema_text), json::parse(text, "the document"), trusted);
}

/// Twenty branches, each the pattern with its number for `#`, and then the last ones.
std::string long_list(std::string_view keyword, std::string_view pattern, std::string_view last) {
  std::string branches;
  for (int number = 0; number < 20; ++number)
    branches += replaced(std::string(pattern), "#", std::to_string(number)) + ",";
  return formatted(R"({{"{}":[{}{}]}})", keyword, branches, last);
}

TEST(Validate, ALongListOfTaggedBranchesIsJudgedLikeAShortOne) {
  const std::string tagged = R"({"allOf":[{"properties":{"k":{"enum":[#,"k#"]},"v":{"maximum":#}}}]})";
  const std::string one = long_list("oneOf", tagged, R"({"required":["z"]},{"properties":{"k":{"const":"k3"}}})");
  ASSERT_NE(compile(one)[0].one_of_index, nullptr);
  for (const char* text : {R"({"k":7})", R"({"k":70e-1})", R"({"\u006b":"\u006b7"})", R"({"k":[],"z":1})",
                           R"({"k":"k3","v":4})", R"({"v":20})", R"({"k":20,"z":1})"})
    EXPECT_EQ(judged(one, text), Validity::valid) << text;
  for (const char* text :
       {R"({"k":20})", R"({"k":7,"v":8})", R"({"k":7,"z":1})", R"({"k":"k3"})", R"({"k":{}})", "{}", "7"})
    EXPECT_EQ(judged(one, text), Validity::invalid) << text;
  EXPECT_EQ(judged(long_list("anyOf", tagged, "false"), "7"), Validity::valid);
}

TEST(Validate, AValueWithoutTheTagIsJudgedByTheBranchesThatDoNotNeedIt) {
  const std::string any = long_list("anyOf", R"({"type":"object","required":["k"],"properties":{"k":{"const":#}}})",
                                    R"({"type":["object","null"],"required":["z"],"properties":{"k":{"const":20}}})");
  for (const char* text : {"null", R"({"z":1})", R"({"k":1})"}) EXPECT_EQ(judged(any, text), Validity::valid) << text;
  for (const char* text : {"1", "{}", R"({"k":20})"}) EXPECT_EQ(judged(any, text), Validity::invalid) << text;
}

TEST(Validate, ALongListOfBranchesWithNamesOfTheirOwnIsJudgedLikeAShortOne) {
  const std::string one =
      long_list("oneOf", R"({"type":"object","required":["id","k#"]})",
                R"({"type":"object","maxProperties":0},{"type":["object","array"],"required":["z"]})");
  for (const char* text : {R"({"id":1,"k7":1})", R"({"id":1,"\u006b19":1})", "{}", R"({"z":1,"k1":1})", "[]"})
    EXPECT_EQ(judged(one, text), Validity::valid) << text;
  for (const char* text : {R"({"k7":1})", R"({"id":1})", R"({"id":1,"k7":1,"k8":1})", R"({"id":1,"k7":1,"z":1})", "7"})
    EXPECT_EQ(judged(one, text), Validity::invalid) << text;
}

TEST(Validate, ALongListOfConstantsIsJudgedLikeAShortOne) {
  const std::string one =
      long_list("oneOf", R"({"const":#})", R"({"const":[1]},{"const":3},{"const":9007199254740992})");
  ASSERT_NE(compile(one)[0].one_of_index, nullptr);
  for (const char* text : {"-0", "19.0", "[1]"}) EXPECT_EQ(judged(one, text), Validity::valid) << text;
  for (const char* text : {"3", "20", "[2]", R"("1")"}) EXPECT_EQ(judged(one, text), Validity::invalid) << text;
  EXPECT_EQ(judged(one, "9007199254740993", true), Validity::unclear);
}

TEST(Validate, NumbersAreExact) {
  EXPECT_EQ(judged(R"({"maximum": 9007199254740992})", "9007199254740993"), Validity::invalid);
  EXPECT_EQ(judged(R"({"multipleOf": 0.01})", "19.99"), Validity::valid);
  EXPECT_EQ(judged(R"({"multipleOf": 3})", "1e999999999999"), Validity::invalid);
  EXPECT_EQ(judged(R"({"type": "integer", "minimum": 1e400})", "1.5e999999999999"), Validity::valid);
  EXPECT_EQ(judged(R"({"uniqueItems": true})", "[1, 10e-1]"), Validity::invalid);
}

TEST(Validate, WhatDoublesWouldJudgeOtherwiseIsUnclear) {
  EXPECT_EQ(judged(R"({"maximum": 9007199254740992})", "9007199254740993", true), Validity::unclear);
  EXPECT_EQ(judged(R"({"multipleOf": 0.01})", "19.99", true), Validity::unclear);
  EXPECT_EQ(judged(R"({"multipleOf": 0.01})", "0.5", true), Validity::valid);
  EXPECT_EQ(judged(R"({"enum": [9007199254740992]})", "9007199254740993", true), Validity::unclear);
}

TEST(Validate, PatternsAreReadAsJavaScriptReadsThem) {
  EXPECT_EQ(judged(R"({"pattern": "^a$"})", R"("a\n")"), Validity::invalid);
  EXPECT_EQ(judged(R"({"pattern": "^.$"})", R"("\u2028")"), Validity::invalid);
  EXPECT_EQ(judged(R"({"pattern": "^.$"})", R"("\ud83d\ude00")"), Validity::valid);
  EXPECT_EQ(judged(R"({"pattern": "^\\s\\p{Letter}$"})", R"("\u00a0\u00e9")"), Validity::valid);
  EXPECT_EQ(judged(R"({"pattern": "^\\d$"})", R"("\u0663")"), Validity::invalid);
  EXPECT_EQ(judged(R"({"pattern": "^[\\w-.]+$"})", R"("a-b.c")"), Validity::valid);
}

TEST(Validate, APatternThatBacktracksIsGivenUp) {
  EXPECT_EQ(judged(R"({"pattern": "^(a+)+$"})", formatted("\"{}!\"", std::string(60, 'a'))), Validity::unclear);
  EXPECT_EQ(judged(R"({"pattern": "^(a|b)*$"})", formatted("\"{}\"", std::string(20'000, 'a'))), Validity::valid);
}

TEST(Validate, ReferencesThatDoubleTheWorkAtEachStepAreGivenUp) {
  std::string definitions = R"("d60": {})";
  for (int i = 0; i < 60; ++i)
    definitions +=
        formatted(R"(, "d{0}": {{"allOf": [{{"$ref": "#/$defs/d{1}"}}, {{"$ref": "#/$defs/d{1}"}}]}})", i, i + 1);
  EXPECT_EQ(judged(formatted(R"({{"$ref": "#/$defs/d0", "$defs": {{{}}}}})", definitions), "1"), Validity::unclear);
}

TEST(Validate, ABranchThatLeadsBackToItselfIsUnclearOnlyWhenItIsReached) {
  const std::string schema = R"({"anyOf": [{"type": "string"}, {"$ref": "#"}]})";
  EXPECT_EQ(judged(schema, R"("a")"), Validity::valid);
  EXPECT_EQ(judged(schema, "1"), Validity::unclear);
}

TEST(Validate, TheDeepestDocumentDoesNotExhaustTheStack) {
  const std::string deepest = std::string(1024, '[') + std::string(1024, ']');
  EXPECT_EQ(judged(R"({"items": {"anyOf": [{"$ref": "#"}]}})", deepest), Validity::unclear);
}

TEST(Standing, NamesTheRuleAndThePlace) {
  const std::string schema = R"({"items": {"$ref": "#/$defs/a"},
      "$defs": {"a": {"required": ["id"], "properties": {"id": {"exclusiveMinimum": 0, "multipleOf": 0.01}}}}})";
  EXPECT_EQ(said_of(schema, R"([{"id": 1}])"), "is valid");
  EXPECT_EQ(said_of(schema, R"([{"id": 0}])"), "breaks #/$defs/a/properties/id/exclusiveMinimum at /0/id");
  EXPECT_EQ(said_of(schema, "[{}]"), R"(breaks #/$defs/a/required at /0: it lacks "id")");
  EXPECT_EQ(said_of(schema, R"([{"id": 19.99}])"),
            "is valid to some validators only, by #/$defs/a/properties/id/multipleOf at /0/id");
  EXPECT_EQ(standing_of(compile(schema), R"([{"id": 1, "id": 0}])").kind, Standing::Kind::unclear);
}

TEST(Standing, AWrongFormatIsNeitherValidNorInvalid) {
  const std::string schema = R"({"items": {"format": "date"}})";
  EXPECT_EQ(said_of(schema, R"(["2023-02-29"])"), "has the wrong format for #/items/format at /0");
  EXPECT_EQ(said_of(schema, R"(["2023-02-29"])", R"(["2024-01-01", "2023-02-29"])"), "is valid");
  const Schema either = compile(R"({"oneOf": [{"format": "ipv4"}, {"format": "ipv6"}]})");
  EXPECT_EQ(standing_of(either, R"("192.0.2.1")").kind, Standing::Kind::unclear);
}

TEST(Standing, AnnotationsGiveAProgramReasonsToRefuse) {
  const std::string schema = R"({"properties": {"day": {"format": "date"}, "bank": {"format": "sort-code"},
      "size": {"format": "int32"}, "id": {"readOnly": true}, "logo": {"contentEncoding": "base64"}}})";
  EXPECT_TRUE(is_undoubted(schema, R"({"day": "2024-02-29", "size": 7, "other": "x"})"));
  for (const std::string text :
       {R"({"day": "x"})", R"({"bank": "x"})", R"({"size": 4294967296})", R"({"id": 1})", R"({"logo": "!"})"}) {
    EXPECT_FALSE(is_undoubted(schema, text)) << text;
    EXPECT_TRUE(is_undoubted(schema, text, text)) << text;
  }
}

TEST(Standing, AFixturesValueIsTrustedOnlyForItsOwnPartOfTheSchema) {
  const std::string schema = R"({"properties": {"id": {"format": "uuid"}, "to": {"items": {"format": "email"}},
      "n": {"readOnly": true}, "own": {"anyOf": [{"type": "null"}, {"properties": {"day": {"format": "date"}}}]}}})";
  const std::string fixture = R"({"n":12,"user":{"id":"bob"},"own":{"day":"today"}})";
  EXPECT_EQ(said_of(schema, R"({"id":"bob"})", fixture), "has the wrong format for #/properties/id/format at /id");
  for (const std::string text : {R"({"id":"bob"})", R"({"to":["bob"]})", R"({"n":1})"})
    EXPECT_FALSE(is_undoubted(schema, text, fixture)) << text;
  EXPECT_TRUE(is_undoubted(schema, R"({"own":{"day":"today","more":1}})", fixture));
}

TEST(Standing, ADoubtfulNumberHidesNoBrokenRule) {
  const std::string schema = R"({"properties": {"sum": {"multipleOf": 0.01}, "state": {"type": "string"}}})";
  EXPECT_EQ(said_of(schema, R"({"sum": 19.99, "state": null})"), "breaks #/properties/state/type at /state");
  EXPECT_EQ(standing_of(compile(R"({"not": {"multipleOf": 0.01}})"), "19.99").kind, Standing::Kind::unclear);
  EXPECT_EQ(standing_of(compile(R"({"maximum": 9007199254740992})"), "9007199254740993").kind, Standing::Kind::unclear);
}

TEST(Standing, AQuotientThatJavaScriptWritesWithAnExponentIsUnclear) {
  const Schema halves = compile(R"({"multipleOf": 0.5})");
  EXPECT_EQ(standing_of(halves, "1e20").kind, Standing::Kind::valid);
  EXPECT_EQ(standing_of(halves, "1e21").kind, Standing::Kind::unclear);
}

TEST(Standing, ARuleThatOnlySomeValidatorsApplyMakesADocumentUnclear) {
  const std::string beside = R"({"$schema": "http://json-schema.org/draft-07/schema#",
      "items": {"$ref": "#/definitions/n", "maximum": 5, "format": "int8"}, "definitions": {"n": {"type": "integer"}}})";
  EXPECT_EQ(said_of(beside, "[5]"), "is valid");
  EXPECT_EQ(said_of(beside, "[6]"), "is valid to some validators only, by #/items/maximum at /0");
  EXPECT_EQ(said_of(beside, "[6]", "[7]"), "is valid");
  EXPECT_EQ(said_of(beside, "[6.5]"), "breaks #/definitions/n/type at /0");
  EXPECT_FALSE(is_undoubted(beside, "[-4294967296]"));

  const std::string mixed = R"({"dependencies": {"a": ["b"]},
      "properties": {"b": {"type": "string", "nullable": true}, "c": {"type": "string"}}})";
  EXPECT_EQ(said_of(mixed, R"({"a": 1})"), "is valid to some validators only, by #/dependencies");
  EXPECT_EQ(said_of(mixed, R"({"b": null})"), "is valid to some validators only, by #/properties/b/type at /b");
  EXPECT_EQ(said_of(mixed, R"({"b": null, "c": null})"), "breaks #/properties/c/type at /c");
}

TEST(Standing, AnIgnoredRuleMayBeMalformed) {
  EXPECT_EQ(said_of(R"({"$schema": "http://json-schema.org/draft-07/schema#", "type": "array",
                        "items": {"$ref": "#", "type": "list"}})",
                    "[[]]"),
            "is valid");
}

TEST(Validate, LongListsAreLookedUpByValue) {
  std::string values;
  std::string names;
  std::string members;
  for (int number = 0; number < 100; ++number) {
    values += formatted(R"({0},"v{0}",)", number);
    names += formatted(R"("n{}",)", number);
    members += formatted(R"("n{}":0,)", number);
  }
  const std::string listed = formatted(R"({{"enum": [{} {{"a": 1, "b": [2]}}, 9007199254740992]}})", values);
  for (const std::string text : {"7e1", "-0", R"("\u00767")", R"({"b": [2.0], "a": 1})"})
    EXPECT_EQ(judged(listed, text, true), Validity::valid) << text;
  for (const std::string text : {"100", R"("7")", "null", "9007199254740993"})
    EXPECT_EQ(judged(listed, text), Validity::invalid) << text;
  EXPECT_EQ(judged(listed, "9007199254740993", true), Validity::unclear);

  const std::string required = formatted(R"({{"required": [{} "z"]}})", names);
  EXPECT_EQ(said_of(required, formatted(R"({{{} "\u007a": 0}})", members)), "is valid");
  EXPECT_EQ(said_of(required, formatted(R"({{{} "y": 0}})", members)), R"(breaks #/required: it lacks "z")");
}

TEST(Standing, ARuleHasOneKeyWhereverItsFileLies) {
  EXPECT_EQ((Standing{.rule = "../api/item.json#/required", .missing = "id"}.rule_key()), "item.json#/required id");
  EXPECT_EQ((Standing{.rule = "#/properties/a/type"}.rule_key()), "#/properties/a/type");
}

}  // namespace
}  // namespace jostle::schema
