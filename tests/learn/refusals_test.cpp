#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "base/file.hpp"
#include "base/random.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "json/string.hpp"
#include "learn/refusals/repairs.hpp"

namespace jostle::learn {
namespace {

using Texts = std::vector<std::string>;

Texts repaired(const std::string& text, std::string_view changed, std::string_view message) {
  const json::Document document = json::parse(text, "");
  Texts cases;
  for (const json::Edits& edits :
       repairs_for({&document, json::resolve(document, json::parse_pointer(changed)).value(), message}))
    cases.push_back(json::render(document, edits).bytes);
  return cases;
}

/// What each repair has at the pointer, with spaces between them, and "-" where it has nothing.
std::string repaired_at(const std::string& text, std::string_view changed, std::string_view message,
                        std::string_view pointer) {
  Texts values;
  for (const std::string& each : repaired(text, changed, message)) {
    const json::Document document = json::parse(each, "");
    const auto value = json::resolve(document, json::parse_pointer(pointer));
    values.emplace_back(value ? document.text(*value) : "-");
  }
  return joined(values, " ");
}

std::string repaired_value(const std::string& value, std::string_view message) {
  return repaired_at(R"({"id":7,"type":"t","v":)" + value + "}", "/v", message, "/v");
}

struct RecordedRefusal {
  std::string validator;
  std::string name;
  std::string document;
  std::string message;
};

std::vector<RecordedRefusal> recorded_refusals() {
  const json::Document cases = json::parse(read_file(JOSTLE_REFUSALS "/cases.json"), "");
  const std::string lines = read_file(JOSTLE_REFUSALS "/messages.txt");
  std::vector<RecordedRefusal> all;
  for (const std::string_view line : lines_of(lines)) {
    const Texts words = split(line, " ");
    const json::Document message = json::parse(std::string(line.substr(line.find('"'))), "");
    all.push_back({words[0], words[1], std::string(cases.text(cases.member(json::root, words[1]).value())),
                   json::unescape(message.content(json::root))});
  }
  return all;
}

TEST(Refusals, RealMessagesGiveTheRightRepairFirst) {
  struct Expected {
    std::string changed, pointer, start;
  };
  const std::map<std::string, Expected> by_case{
      {"choice", {"/kind", "/kind", R"("retail" "trade" "gift-card")"}},
      {"several", {"/kind", "/kind", R"("retail")"}},
      {"missing", {"/lines/1", "/lines/1/qty", "1"}},
      {"missing-object", {"", "/buyer", "{}"}},
      {"unknown", {"/buyer/zzz", "/buyer/vip", ""}},
      {"integer", {"/lines/1/qty", "/lines/1/qty", "1"}},
      {"string", {"/buyer/name", "/buyer/name", R"("example")"}},
      {"array", {"/tags", "/tags", "["}},
      {"object", {"/buyer", "/buyer", "{}"}},
      {"boolean", {"/rush", "/rush", "true false"}},
      {"above", {"/count", "/count", "99"}},
      {"below", {"/count", "/count", "1"}},
      {"short", {"/buyer/name", "/buyer/name", R"("xxx)"}},
      {"few", {"/lines", "/lines", R"([{"sku":"a1","qty":1},{"sku":"a1","qty":1})"}},
      {"date", {"/due", "/due", R"("2024-01-15")"}},
      {"uuid", {"/ref", "/ref", R"("123e4567-e89b-42d3-a456-426614174000")"}},
  };
  // Messages that tell more, less or something else. An empty text stands for no repair.
  const std::map<std::string, std::string> exceptions{
      {"ajv choice", ""},
      {"ajv several", R"("x")"},
      {"go above", "1 0 255"},
      {"go several", R"("x" "x" "x")"},
      {"serde above", "1 0 255"},
      {"jackson above", ""},
      {"jackson unknown", R"("example" 1)"},
      {"serde unknown", R"("example" 1)"},
      {"jsonschema below", "0"},
      {"pydantic1 string", R"("xxx")"},
      {"pydantic1-json string", R"("xxx")"},
  };
  const std::vector<RecordedRefusal> all = recorded_refusals();
  ASSERT_GT(all.size(), 200U);
  for (const auto& [validator, name, document, message] : all) {
    SCOPED_TRACE(joined(Texts{validator, name, message}, " "));
    const Expected& expected = by_case.at(name);
    const auto exception = exceptions.find(joined(Texts{validator, name}, " "));
    const std::string start = exception == exceptions.end() ? expected.start : exception->second;
    const std::string found = repaired_at(document, expected.changed, message, expected.pointer);
    if (name == "missing-object") {
      EXPECT_THAT(found, testing::HasSubstr(start));
    } else {
      EXPECT_EQ(start.empty() ? found : found.substr(0, start.size()), start);
    }
    EXPECT_LE(repaired(document, expected.changed, message).size(), 12U);
  }
}

TEST(Refusals, SeveralComplaintsAreRepairedInOneCase) {
  for (const auto& [validator, name, document, message] : recorded_refusals()) {
    if (name != "several" || validator == "ajv") continue;
    if (!validator.starts_with("ajv") && !validator.starts_with("zod") && !validator.starts_with("pydantic")) continue;
    EXPECT_THAT(
        repaired(document, "/kind", message).at(0),
        testing::MatchesRegex(R"(."kind":"retail","count":99,.*"sku":"a1","qty":[12].,."qty":2,"sku":"\w+"...)"))
        << validator;
  }
}

TEST(Refusals, ListsAreReadInAnyNotation) {
  for (
      const char* message : {
          "v must be one of: red, green, dark-blue",
          "error: expected red|green|dark-blue, got x",
          "v should be red, green or dark-blue.",
          "bad colour 'x' (choose from 'red', 'green', 'dark-blue')",
          "V must be one of [red green dark-blue]",
          "unknown colour \"x\"; valid colours are red, green and dark-blue",
          "Unsupported option 'x'. Supported: {red, green, dark-blue}",
          "invalid type 'x', allowed values:\n  - red\n  - green\n  - dark-blue\n",
          "\x1b[31merror\x1b[0m: ‘x’ is not in (‘red’, ‘green’, ‘dark-blue’)",
          R"({"id":1,"error":{"code":-32602,"message":"Invalid params","data":{"allowed":["red","green","dark-blue"]}}})",
          R"({"status":400,"path":"/api/orders","message":"must be \"red\", \"green\" or \"dark-blue\""})",
          R"({"errors":{"v":["must be one of red, green, dark-blue"]}})",
          R"({"text":"Bad arguments: [\n {\"values\": [\"red\",\"green\",\"dark-blue\"], \"path\": [\"v\"]}]"})",
          R"([{"path":["v"],"options":["red","green","dark-blue"],"message":"Inva)",
          "  File \"a.py\", line 3\n    fail(f'must be one of {ALL}')\nError: must be one of red, green, dark-blue",
          "Error(\"unknown variant `x`, expected one of `red`, `green`, `dark-blue`\", line: 0, column: 0)",
      })
    EXPECT_EQ(repaired_value(R"("x")", message), R"("red" "green" "dark-blue")") << message;
  EXPECT_EQ(repaired_value("9", "must be one of 1, 2, 4"), "1 2 4");
  EXPECT_EQ(repaired_value("9", "must be one of: and, or, missing, in"), R"("and" "or" "missing" "in")");
  EXPECT_EQ(repaired_value("9", "must be true or false"), "true false");
  EXPECT_EQ(repaired_value(R"("x")", "must be one of: string, number"), R"("string" "number")");
  EXPECT_EQ(repaired_value(R"("gren")", "No colour 'gren'. Did you mean 'green'?"), R"("green")");
}

TEST(Refusals, AReplyThatStartsLikeItsRequestIsStillRead) {
  EXPECT_EQ(repaired_at(R"({"jsonrpc":"2.0","id":1,"params":{"v":0}})", "/params/v",
                        R"({"jsonrpc":"2.0","id":1,"error":"v must be 'a' or 'b'"})", "/params/v"),
            R"("a" "b")");
}

TEST(Refusals, BoundsGiveTheirEnds) {
  EXPECT_EQ(repaired_value("0", "v must be between 3 and 40"), "3 40");
  EXPECT_EQ(repaired_value(R"("x")", "v must be an integer from 3 to 40"), "3 40");
  EXPECT_EQ(repaired_value("0", "0 is out of range 3..=40"), "3 40");
  EXPECT_EQ(repaired_value("0", "must be in the range [3, 40]"), "3 40");
  EXPECT_EQ(repaired_value("0", "want 3-40"), "3 40");
  EXPECT_EQ(repaired_value("70", "must be less than 10, got 70"), "9 10");
  EXPECT_EQ(repaired_value("70", "must not be greater than 0.5"), "0.5");
  EXPECT_EQ(repaired_value(R"("/a/b/c")", "v is too long (maximum is 2 characters)"), R"("xx")");
  EXPECT_EQ(repaired_value("[1,2]", "v needs at least 3 elements"), "[1,2,1]");
  EXPECT_EQ(repaired_value("[]", "v must not be empty"), "[1]");
  EXPECT_EQ(repaired_value("[1]", "v needs at least 99999999999 elements"), "");
}

TEST(Refusals, TypesAndFormatsGivePlainValues) {
  EXPECT_EQ(repaired_value("1", "v must be an array"), R"([] [1] ["example"] [{}])");
  EXPECT_EQ(repaired_value("1", "v must be a list of objects"), "[{}] []");
  EXPECT_EQ(repaired_value("1.5", "v: expected int, found float"), "1 0");
  EXPECT_EQ(repaired_value("1", "v is not a valid e-mail address"), R"("user@example.com")");
  EXPECT_EQ(repaired_value("1", "Expected BEGIN_OBJECT but was NUMBER"), "{}");
  EXPECT_EQ(repaired_at(R"({"v":"x"})", "/v", "type must be number, but is string", "/v"), "1 0");
  EXPECT_EQ(repaired_value("1", "Invalid URL"), R"("https://example.com/")");
  EXPECT_EQ(repaired(R"({"tags":["a",2]})", "/tags/1", "tags must be an array of strings"),
            Texts{R"({"tags":["a","example"]})"});
}

TEST(Refusals, APathBesideTheNameOfTheChangedMemberIsThatOfItsObject) {
  EXPECT_EQ(
      repaired(R"({"rows":[{"size":true}]})", "/rows/0/size", R"(Member "size" was not of type "int" in rows[0])"),
      (Texts{R"({"rows":[{"size":1}]})", R"({"rows":[{"size":0}]})"}));
}

TEST(Refusals, PathsAreReadInAnyNotation) {
  const std::string document = R"({"z":0,"a":[{"b_c":"p"},{"b_c":"q"}]})";
  for (const std::string path : {"/a/1/b_c", "#/a/1/b_c", "a[1].b_c", "$.a[1].b_c", "a -> 1 -> b_c", "body.a.1.b_c",
                                 "params['a'][1]['b_c']", "\"a[1].b_c\"", "Config.A[1].BC"}) {
    for (const std::string& message : {path + ": must be an object", "expected an object at " + path})
      EXPECT_EQ(repaired(document, "/z", message), Texts{R"({"z":0,"a":[{"b_c":"p"},{"b_c":{}}]})"}) << message;
  }
  EXPECT_EQ(repaired_at("{\"z\":0,\n \"y\": 1}", "/z", "expected a map at line 2 column 7", "/y"), "{}");
  EXPECT_EQ(repaired_at(R"({"params":{"n":1,"z":0}})", "/params/z", R"([{"path":["n"],"maximum":0}])", "/params/n"),
            "0");
}

TEST(Refusals, AMissingMemberIsAddedBesideTheChange) {
  const std::string document = R"({"jobs":[{"op":"a","cols":[5]},{"op":"grid"}]})";
  for (const char* message :
       {"missing required member 'cols'", "cols is required", "op 'grid' requires cols", "Missing fields: cols",
        "'cols' is required when op is 'grid'", "cols must be provided", "cols missing", "missing cols field",
        "'op' cannot be specified without specifying option 'cols'", "one of 'rows' or 'cols' is required",
        "'op' and 'cols' are required", "missing 1 required positional argument: 'cols'",
        "must have property cols when property op is present", "'cols' is a dependency of 'op'",
        R"({"errors":{"cols":["is required"]}})", R"({"missing":["cols"]})"})
    EXPECT_THAT(repaired_at(document, "/jobs/1/op", message, "/jobs/1/cols"), testing::StartsWith("[5] []")) << message;
  EXPECT_EQ(repaired("{}", "", "missing: email, retries").at(0), R"({"email":"user@example.com","retries":1})");
  EXPECT_EQ(repaired(R"({"op":"a"})", "/op", "pause must be an object").at(0), R"({"op":"a","pause":{}})");
  EXPECT_EQ(repaired(R"([{"op":"a"},{}])", "/1", "op must be one of: a, b"),
            (Texts{R"([{"op":"a"},{"op":"a"}])", R"([{"op":"a"},{"op":"b"}])"}));
}

TEST(Refusals, AnUnknownMemberGivesWayToTheKnownOnes) {
  EXPECT_EQ(
      repaired(R"({"a":1,"z":2})", "/z", "unknown key 'z'; known keys: a, limit, tags"),
      (Texts{R"({"a":1,"limit":1})", R"({"a":1,"tags":[]})", R"({"a":1,"limit":"example"})", R"({"a":1,"tags":1})"}));
  for (const char* message : {"z: unexpected key (allowed: a, limit)", "bad name 'z'. Valid: a, limit"})
    EXPECT_EQ(repaired(R"({"a":1,"z":2})", "/z", message).at(0), R"({"a":1,"limit":1})") << message;
  EXPECT_EQ(repaired(R"({"colr":5})", "/colr", "Unknown option 'colr'. Did you mean 'color'?").at(0), R"({"color":5})");
  EXPECT_EQ(repaired(R"({"a":1,"y":2,"z":3})", "/a", "Unrecognized keys: 'y', 'z'"), Texts{R"({"a":1})"});
  EXPECT_EQ(repaired(R"({"a":1,"z":3})", "/a", R"("z" is not allowed)"), Texts{R"({"a":1})"});
  EXPECT_THAT(repaired(R"({"a":1,"z":3})", "/z", "unknown field 'z'"), testing::IsEmpty());
}

TEST(Refusals, PathsAddressesAndCommandsAreNotTaken) {
  EXPECT_EQ(repaired_value("0", "must be one of '/etc/hosts', '..', 'a.example', 'rm -r x', '-f', 'localhost', 'ok'"),
            R"("ok")");
  EXPECT_EQ(repaired_value("0", "must be one of: ../up, ~/x, 192.0.2.7, https://a.example/b, C:\\x"), "");
  EXPECT_THAT(repaired("{}", "", "missing field '../up'"), testing::IsEmpty());
}

TEST(Refusals, AMessageThatTeachesNothingGivesNothing) {
  for (const char* message : {
           "",
           "invalid input",
           "error: not JSON",
           "v must be a string",
           "a record needs 'id' and 'type'",
           "v must be unique and sorted",
           "v must not be one of 'a', 'b'",
           "Expecting ',' delimiter: line 1 column 9 (char 8)",
           "expected `,` or `}` at line 1 column 9",
           "EOF while parsing a list at line 1 column 3",
           "SyntaxError: Unexpected token 'x', \"x\" is not valid JSON",
           "invalid character 'x' looking for beginning of object key string",
           "2024-01-15T10:00:00Z request 4411 failed after 30 ms",
           R"({"jsonrpc":"2.0","id":4,"error":{"code":-32602,"message":"Invalid params"}})",
           R"({"timestamp":"2024-01-15","status":400,"error":"Bad Request","path":"/orders"})",
       })
    EXPECT_EQ(repaired_value(R"("x")", message), "") << message;
}

TEST(Refusals, AnyMessageGivesFewRepairsThatAreValidJson) {
  const std::vector<RecordedRefusal> all = recorded_refusals();
  Random random(static_cast<std::uint64_t>(testing::UnitTest::GetInstance()->random_seed()));
  const auto pick = [&](const auto& list) -> const auto& { return list[random.below(list.size())]; };
  const Texts others{"1", "[]", "{}", R"( { "kind" : { } , "zzz" : [ [ ] ] , "" : null , "n\u0061me" : "\n" } )"};
  std::size_t checked = 0;
  for (int round = 0; round < 1500; ++round) {
    const json::Document document = json::parse(round % 4 == 0 ? pick(others) : pick(all).document, "");
    std::string message;
    for (std::uint64_t pieces = 1 + random.below(6); pieces > 0; --pieces) {
      const std::string& text = pick(all).message;
      message += random.below(2) == 0 ? text : text.substr(random.below(text.size()), random.below(200));
      message += random.below(2) == 0 ? '\n' : static_cast<char>(random.below(256));
    }
    const auto repairs = repairs_for({&document, static_cast<json::TokenId>(random.below(document.size())), message});
    ASSERT_LE(repairs.size(), 64U);
    for (const json::Edits& edits : repairs) {
      const std::string text = json::render(document, edits).bytes;
      ASSERT_TRUE(json::try_parse(text).document) << text << "\nfrom " << visible(message);
      ++checked;
    }
  }
  EXPECT_GT(checked, 1500U);
}

TEST(Refusals, TheWorkIsBoundedForAMessageThatRepeatsItself) {
  for (const std::string unit : {"{a:", "[", "'", "`a ", "a.", "a -> ", "must be ", "one of a, ", "missing a#, ", "a#,",
                                 "min # chars ", "k# is required\n", "# to ", "value for ", "be [a "}) {
    std::string message = "expected one of ";
    for (int count = 0; message.size() < 100'000; ++count) message += replaced(unit, "#", std::to_string(count));
    EXPECT_LE(repaired(R"({"a":{"a":[1]}})", "/a/a", message).size(), 64U) << unit;
  }
}

}  // namespace
}  // namespace jostle::learn
