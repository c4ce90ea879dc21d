// Reading schemas as people write them, and the messages for those that cannot be used.
#include <gmock/gmock.h>

#include <string>

#include "base/format.hpp"
#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "schema/compile.hpp"
#include "schema/load/uri.hpp"
#include "schema/load/yaml.hpp"
#include "schema/validate.hpp"

namespace jostle::schema {
namespace {

using testing::HasSubstr;

std::string refusal_of(const std::string& text) {
  try {
    compile(text);
  } catch (const Error& error) {
    return error.what();
  }
  return "no refusal";
}

bool allows(const Schema& schema, const std::string& text) {
  const json::Document document = json::parse(text, "the document");
  return validity(schema, schema.root, {&document}) == Validity::valid;
}

std::string json_of_yaml(std::string_view text) { return std::string(read_yaml(text, "a.yaml").document.source()); }

TEST(Load, AMalformedKeywordIsRefusedWithItsLineAndPointer) {
  EXPECT_EQ(refusal_of("{\"properties\": {\n\"a\": {\"minLength\": -1}}}"),
            "the schema:2: #/properties/a/minLength: expected an integer of 0 or more, not -1");
  EXPECT_THAT(refusal_of("type: object\nproperties:\n  a:\n    type: text\n"),
              HasSubstr("the schema:4: #/properties/a/type: expected null, boolean"));
  EXPECT_THAT(refusal_of(R"({"items": 3})"), HasSubstr("#/items: expected a schema, not 3"));
  EXPECT_THAT(refusal_of(R"({"items": [{}]})"), HasSubstr("not [{}]; draft 2019-09 has this form"));
  EXPECT_THAT(refusal_of(R"({"exclusiveMinimum": true})"), HasSubstr("not true; draft 4 has this form"));
  EXPECT_THAT(refusal_of(R"({"pattern": "(a"})"), HasSubstr("#/pattern: '(a' is not a regular expression"));
  EXPECT_THAT(refusal_of(R"({"$schema": "http://json-schema.org/draft-03/schema#"})"), HasSubstr("only the drafts 4"));
}

TEST(Load, LinesAreCountedThroughALongFile) {
  for (const std::size_t breaks : {126U, 127U, 128U, 1000U}) {
    EXPECT_THAT(refusal_of(formatted(R"({{{}"items": 3}})", std::string(breaks, '\n'))),
                HasSubstr(formatted("the schema:{}: ", breaks + 1)));
  }
}

TEST(Load, AReferenceThatCannotBeFollowedIsRefused) {
  EXPECT_THAT(refusal_of(R"({"$ref": "#/$defs/a"})"), HasSubstr("#/$ref: '#/$defs/a' leads nowhere"));
  EXPECT_THAT(refusal_of(R"({"$ref": "https://example.com/a.json"})"), HasSubstr("is never downloaded"));
  EXPECT_THAT(refusal_of(R"({"$ref": "absent.json"})"), HasSubstr("there is no file absent.json"));
  EXPECT_THAT(refusal_of(R"({"allOf": [{"$ref": "#"}]})"), HasSubstr("the references lead back here"));
}

TEST(Load, ASchemaMayHaveAByteOrderMarkCommentsAndCarriageReturns) {
  for (const std::string text : {"\xEF\xBB\xBF{\r\n// short\r\n\"maxLength\": 1,\r\n}\r\n",
                                 "\xEF\xBB\xBFmaxLength: 1\r\n", "// short\n{\"maxLength\": 1}"}) {
    const Schema schema = compile(text);
    EXPECT_TRUE(allows(schema, R"("a")")) << text;
    EXPECT_FALSE(allows(schema, R"("ab")")) << text;
  }
}

TEST(Load, TheDraftDecidesWhatAKeywordMeans) {
  const std::string text = R"({"$ref": "#/definitions/a", "maximum": 1, "definitions": {"a": {}}})";
  EXPECT_TRUE(allows(compile(text, {Draft::v7}), "2"));
  EXPECT_FALSE(allows(compile(text), "2"));
}

TEST(Load, YamlScalarsFollowTheCoreSchema) {
  EXPECT_EQ(json_of_yaml("[no, ~, True, '1', 0x1F, +.5, 007, 1e3, 2024-01-01, 12345678901234567890123]"),
            R"(["no",null,true,"1",31,0.5,7,1e3,"2024-01-01",12345678901234567890123])");
  EXPECT_EQ(json_of_yaml("a: &x {p: 1, q: 2}\n200: {<<: *x, q: 3}"), R"({"a":{"p":1,"q":2},"200":{"q":3,"p":1}})");
}

TEST(Load, YamlMergesNestAndTheEarlierMappingWins) {
  EXPECT_EQ(json_of_yaml("[&a {p: [1]}, &b {<<: *a, q: 'é\"'}, {<<: [{q: {}}, *b], '<<': 2}]"),
            R"([{"p":[1]},{"q":"é\"","p":[1]},{"<<":2,"q":{},"p":[1]}])");
}

TEST(Load, OfTwoKeywordsWithOneNameTheLastCounts) {
  EXPECT_TRUE(allows(compile(R"({"maximum": 1, "type": "number", "m\u0061ximum": 5})"), "3"));
}

TEST(Load, WhatAnEditorLeftInYamlIsNamedWithItsLine) {
  const auto names = [](const char* start, const char* end) {
    return testing::AllOf(testing::StartsWith(start), testing::EndsWith(end));
  };
  EXPECT_THAT(refusal_of("items:\n\ttype: string\n"), names("the schema:2: ", "indent with spaces, not tabs"));
  EXPECT_THAT(refusal_of("```yaml\ntype: string\n```\n"), names("the schema:1: ", "remove the Markdown fence"));
  EXPECT_THAT(refusal_of("type: string\ntitle: caf\xE9 noir\n"), names("the schema:2: ", "in UTF-8"));
  EXPECT_THAT(refusal_of("type:\xC2\xA0string\ntitle: a\n"), HasSubstr("there is a no-break space"));
  EXPECT_THAT(refusal_of("items:\n\xC2\xA0type: string\n"), names("the schema:2: ", "not no-break spaces"));
  EXPECT_EQ(json_of_yaml("---\na: 1\n---\n"), R"({"a":1})");
}

TEST(Load, YamlThatWouldExplodeIsRefused) {
  std::string bomb = "a0: &a0 [x, x]\n";
  for (int i = 1; i < 60; ++i) bomb += formatted("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  EXPECT_THAT(refusal_of(bomb), HasSubstr("the aliases make this YAML too large"));
  EXPECT_THAT(refusal_of("a: &a [*a]"), HasSubstr("has no anchor that ends before it"));
  EXPECT_THAT(refusal_of(formatted("a: {}", std::string(5000, '['))), HasSubstr("nests too deep"));
  EXPECT_THAT(refusal_of("a: 1\n---\nb: 2"), HasSubstr("the schema:3: a second YAML document"));
}

TEST(Load, AliasesAreRefusedAtTheOneThatAddsTooMuch) {
  const std::string large = formatted("a: &a {{k: {}}}\n", std::string(1U << 20, 'x'));
  std::string aliases;
  for (int i = 0; i < 10; ++i) aliases += formatted("b{}: *a\n", i);
  EXPECT_EQ(refusal_of(large + aliases), "no refusal");
  EXPECT_EQ(refusal_of(large + aliases + "\nd: [*a, *a]\n"), "the schema:13: the aliases make this YAML too large");
  EXPECT_EQ(refusal_of(large + aliases + "\nd: {<<: [*a, *a]}\n"),
            "the schema:13: the aliases make this YAML too large");
}

TEST(Load, UrisResolveAsInRfc3986) {
  EXPECT_EQ(resolve_uri("http://a/b/c/d;p?q", "../../../g"), "http://a/g");
  EXPECT_EQ(resolve_uri("http://a/b/c/d;p?q", "?y"), "http://a/b/c/d;p?y");
  EXPECT_EQ(resolve_uri("http://a/b/c/d;p?q", "//g"), "http://g");
  EXPECT_EQ(resolve_uri("urn:example:a", "#b"), "urn:example:a");
}

}  // namespace
}  // namespace jostle::schema
