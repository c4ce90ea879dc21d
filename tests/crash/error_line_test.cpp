#include <gmock/gmock.h>

#include <utility>

#include "recording.hpp"

namespace jostle::crash {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

std::string recorded_line(const std::string& program, const std::string& name, CrashRules rules = {}) {
  auto replies = recording(program);
  return Refusals(std::move(rules)).error_line(replies.at(name), replies["usual"]);
}

std::string line_in(std::string errors, std::string usual = "") {
  return Refusals({}).error_line({.code = 1, .errors = std::move(errors)}, {.errors = std::move(usual)});
}

std::string line_in_body(std::string body, int status = 400, std::string log = "") {
  return Refusals({}).error_line({Ending::answered, status, std::move(body), std::move(log)}, {});
}

TEST(ErrorLine, IsTheReasonThatARealProgramGives) {
  EXPECT_EQ(recorded_line("tool-ogr2ogr", "refused"), "ERROR 4: Failed to read GeoJSON data");
  EXPECT_THAT(recorded_line("tool-ogr2ogr", "malformed"), StartsWith("FAILURE: Unable to open datasource"));
  EXPECT_THAT(recorded_line("tool-composer", "first"),
              StartsWith("[TypeError] Composer\\Pcre\\Preg::isMatch(): Argument #2 ($subject) must be of type string"));
  EXPECT_THAT(recorded_line("tool-composer", "refused"), EndsWith("Integer value found, but a string is required"));
  EXPECT_EQ(recorded_line("tool-npm", "refused"), "npm error Invalid package, must have name and version");
  EXPECT_THAT(recorded_line("tool-npm", "malformed"), HasSubstr("Expected property name"));
  EXPECT_EQ(recorded_line("tool-npm", "silent"), "");
  EXPECT_EQ(recorded_line("tool-pandoc", "memory"), "pandoc: Heap exhausted;");
  EXPECT_THAT(recorded_line("tool-geo2topo", "first"), StartsWith("TypeError: Cannot read"));
  EXPECT_THAT(recorded_line("tool-cmake", "malformed"), EndsWith("JSON parse error"));
  EXPECT_THAT(recorded_line("tool-gron", "malformed"), StartsWith("failed to form"));
  EXPECT_EQ(recorded_line("tool-py-stack", "refused-from"), "ValueError: stock is required");
}

TEST(ErrorLine, IsTheExceptionInEveryRuntime) {
  for (const auto& [runtime, words] : {std::pair("python", "IndexError: list index"),
                                       {"node", "TypeError: Cannot read"},
                                       {"java", "Index 3 out of bounds"},
                                       {"go", "index out of range"},
                                       {"rust", "index out of bounds"},
                                       {"ruby", "index 3 outside"},
                                       {"php", "Division by zero"},
                                       {"dotnet", "Index was outside"},
                                       {"cpp", "_M_range_check"},
                                       {"deno", "TypeError: Cannot read"},
                                       {"bun", "TypeError: undefined is"},
                                       {"typer", "IndexError: list index"}}) {
    for (const char* const name : {"first", "logged"}) EXPECT_THAT(recorded_line(runtime, name), HasSubstr(words));
  }
  EXPECT_THAT(recorded_line("gcc-sanitizers", "second"), HasSubstr("heap-buffer-overflow"));
  EXPECT_EQ(Refusals({}).error_line({.ending = Ending::threw, .errors = "shop::Oops: no"}, {}), "shop::Oops: no");
}

TEST(ErrorLine, PassesOverBannersWarningsUsageAndSource) {
  EXPECT_EQ(line_in("shop 1.0\n10:01 cannot find locale\nqty over 9\n", "shop 1.0\n10:00 cannot find locale\n"),
            "qty over 9");
  EXPECT_EQ(line_in("warning: unknown key\nqty over 9\n"), "qty over 9");
  EXPECT_EQ(line_in("usage: shop [-e]\n  -e  stop on error\nqty over 9\nTry 'shop --help'.\n"), "qty over 9");
  EXPECT_EQ(line_in("3 | {invalid}\n     ^\nqty over 9\n1 error\n"), "qty over 9");
  EXPECT_EQ(line_in("See the log for details.\n"), "");
  EXPECT_EQ(line_in("qty over 9; see the log\n"), "qty over 9; see the log");
  EXPECT_EQ(line_in("error: log level not found\n"), "error: log level not found");
  EXPECT_EQ(line_in("{\"level\":\"info\",\"msg\":\"up\"}\n{\"level\":\"error\",\"msg\":\"qty over 9\"}\n"),
            "qty over 9");
}

TEST(ErrorLine, IsTheMessageOfABody) {
  EXPECT_EQ(line_in_body(R"({"timestamp":"1","status":400,"error":"Bad Request","message":"no qty"})"), "no qty");
  EXPECT_EQ(line_in_body(R"({"detail":[{"type":"missing","loc":["qty"],"msg":"Field required"}]})"), "Field required");
  EXPECT_EQ(line_in_body(R"({"title":"Not valid","errors":{"qty":["too high"]}})"), "Not valid: qty: too high");
  EXPECT_EQ(line_in_body(R"({"qty":["This field is required."]})"), "qty: This field is required.");
  EXPECT_EQ(line_in_body(R"({"jsonrpc":"2.0","id":1,"error":{"code":-32602,"message":"Invalid params","data":"qty"}})"),
            "Invalid params: qty");
  EXPECT_EQ(line_in_body(R"({"result":{"content":[{"type":"text","text":"no qty"}],"isError":true}})", 200), "no qty");
  EXPECT_EQ(line_in_body("<html><title>Error</title><pre>SyntaxError: no<br> &nbsp;at f (a.js:1:2)</pre></html>"),
            "SyntaxError: no");
  EXPECT_EQ(line_in_body(R"("no qty")"), "no qty");
  EXPECT_EQ(line_in_body("no qty", 400, "KeyError: 'a'\n"), "no qty");
  EXPECT_EQ(line_in_body("Internal Server Error", 500, "POST / 500\nKeyError: 'a'\n"), "KeyError: 'a'");
}

TEST(ErrorLine, HoldsTheUsersTextWhereverItIs) {
  EXPECT_THAT(recorded_line("tool-composer", "second", {.crash_on = {"TypeError"}}),
              StartsWith("[TypeError] Composer"));
  EXPECT_EQ(recorded_line("python", "logged", {.crash_on = {"Traceback"}}),
            "Traceback (most recent call last): IndexError: list index out of range");
  const std::string filler(1 << 20, 'x');
  const std::string line = Refusals({.crash_on = {"BOOM"}}).error_line({.output = filler + " BOOM " + filler}, {});
  EXPECT_THAT(line, HasSubstr("x BOOM x"));
  EXPECT_LE(line.size(), 300U);
  EXPECT_EQ(Refusals({.reject_on = {"\"error\""}}).error_line({.output = R"({"error":"no qty"})"}, {}), "no qty");
}

TEST(ErrorLine, MayQuoteANul) {
  const std::string line = std::string("error: no tag a") + '\0' + 'b';
  EXPECT_EQ(line_in(line + '\n'), line);
}

TEST(ErrorLine, KeepsBothEndsOfALongLine) {
  for (const std::size_t size : {400U, 70'000U, 64U << 20}) {
    const std::string line = line_in("error: '" + std::string(size, 'a') + "' is too long\n");
    EXPECT_LE(line.size(), 300U);
    EXPECT_EQ(wording_of(line), "error: ... is too long");
  }
}

TEST(Complains, OnlyInWordsThatTheUsualReplyLacks) {
  const auto complains = [](std::string output, std::string usual = "{}", std::string errors = "") {
    return Refusals({}).complains({.output = std::move(output), .errors = std::move(errors)},
                                  {.output = std::move(usual)});
  };
  for (const char* const output : {R"({"error":"x"})", R"({"valid":false})", R"({"ok": false})", "invalid JSON\n",
                                   R"({"status":"error"})", R"({"errors":[{"line":1}]})", "not JSON", "2 errors"})
    EXPECT_TRUE(complains(output)) << output;
  for (const char* const output : {R"({"x":1})", R"({"error":null,"errors":[]})", R"({"vip":false})", "", "0 errors",
                                   R"(json.note = "invalid";)", R"({"note":"error"})", R"({"a":{"ok":false}})"})
    EXPECT_FALSE(complains(output)) << output;
  EXPECT_TRUE(complains("errors: 1", "errors: 0"));
  EXPECT_FALSE(complains("failed logins: 1", "failed logins: 7"));
  EXPECT_TRUE(complains("{}", "{}", "warning: skipping malformed line\n"));
  EXPECT_EQ(Refusals({}).error_line({.output = R"({"valid":false})"}, {.output = R"({"valid":true})"}), "valid: false");
}

TEST(Wording, LeavesOutValuesAndStillReadsWell) {
  for (const auto& [line, wording] : std::initializer_list<std::pair<const char*, const char*>>{
           {"line 3, column 14: can't read 'it's' as int64", "line ..., column ...: can't read ... as int64"},
           {R"(got {"a": ["}", 1]} and [1, 2] for "a \" b")", "got ... and ... for ..."},
           {"[ERROR] /tmp/a/in.json: items[12].qty is -1.5e3.", "[ERROR] ...: items[...].qty is ..."},
           {"error TS5023: qty must not be null, got null", "error TS5023: qty must not be null, got ..."},
           {R"(level=error msg="no price for \"a\"")", "level=error msg=no price for ..."},
           {"unknown currency: two words", "unknown currency: ..."},
           {"extra keys 'a', 'b', `c'", "extra keys ..."},
           {"[json.exception.type_error.302] type must be number",
            "[json.exception.type_error.302] type must be number"},
           {"java.lang.ArrayIndexOutOfBoundsException: 7f3a", "java.lang.ArrayIndexOutOfBoundsException: ..."},
           {"no article aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "no article ..."},
           {"数量は正の整数でなければなりません", "数量は正の整数でなければなりません"}}) {
    EXPECT_EQ(wording_of(line), wording);
    EXPECT_EQ(wording_of(wording), wording);
  }
  EXPECT_EQ(wording_of(recorded_line("tool-jq", "refused")), wording_of(recorded_line("tool-jq", "refused-again")));
}

TEST(Wording, DoingItTwiceChangesNothing) {
  for (const char* const program : {"tool-composer", "tool-npm", "python", "java", "go", "bun", "cpp", "php"}) {
    for (const auto& [name, reply] : recording(program)) {
      for (const std::string_view line : lines_of(reply.errors))
        EXPECT_EQ(wording_of(wording_of(line)), wording_of(line));
    }
  }
}

}  // namespace
}  // namespace jostle::crash
