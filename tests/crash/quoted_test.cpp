#include <gtest/gtest.h>

#include <array>
#include <string>

#include "recording.hpp"

namespace jostle::crash {
namespace {

bool rejects(const Reply& reply, const std::string& text) { return Refusals({.reject_on = {text}}).says_no(reply); }

struct Example {
  const char* runtime;
  const char* name;
  const char* quoted;
  const char* said;
};

constexpr auto examples = std::to_array<Example>({
    {"python", "first", "return order", "list index out"},
    {"python", "first", "^^^", "IndexError"},
    {"python", "warned", "warnings.warn", "old field"},
    {"python-groups", "nested", "return order", "list index out"},
    {"python-groups", "same-class", "raise ValueError", "two lines"},
    {"node", "first", "return order", "Cannot read"},
    {"node", "string", "throw \"", "no price"},
    {"deno", "second", "out of stock", "Cannot read"},
    {"deno", "plain", "throw new", "of message"},
    {"bun", "malformed", "out of stock", "JSON Parse error"},
    {"bun", "plain", "throw new", "no price for"},
    {"typer", "second", "out of stock", "list index out"},
    {"typer", "group", "return order", "list index out"},
    {"typer", "handler", "return order", "list index out"},
    {"typer-locals", "second", "'do'", "list index out"},
    {"typer-narrow", "second", "out of stock", "list index out"},
    {"typer-ascii", "second", "out of stock", "list index out"},
    {"rich", "second", "out of stock", "IndexError"},
    {"ruby-raise", "null", "out of stock", "undefined method"},
    {"ruby-raise-debian", "null", "out of stock", "upcase"},
});

TEST(RejectOn, MatchesTheMessageButNotTheQuotedSource) {
  for (const Example& example : examples) {
    SCOPED_TRACE(std::string(example.runtime) + " " + example.name);
    Reply reply = recording(example.runtime).at(example.name);
    ASSERT_NE(reply.errors.find(example.quoted), std::string::npos);
    EXPECT_FALSE(rejects(reply, example.quoted));
    EXPECT_TRUE(rejects(reply, example.said));
    EXPECT_TRUE(rejects({.output = example.quoted, .errors = reply.errors}, example.quoted));
    EXPECT_TRUE(rejects({.errors = example.quoted + ("\n" + reply.errors)}, example.quoted));
    EXPECT_TRUE(rejects({.errors = reply.errors + example.quoted}, example.quoted));
  }
}

TEST(RejectOn, HidesNoCrashWhoseSourceHoldsTheText) {
  for (const char* const runtime : {"deno", "bun", "typer"})
    EXPECT_EQ(verdict(runtime, "second", {.reject_on = {"out of stock"}}), verdict(runtime, "second"));
}

TEST(RejectOn, MatchesAProgramsOwnBoxesAndCarets) {
  EXPECT_TRUE(rejects(recording("typer").at("warned"), "bad order"));
  for (const char* const errors :
       {"in.json:3\nrefused\n^\n", "1 | refused\n    ^\n", "\nrefused\n^^^\n", "    refused\n"})
    EXPECT_TRUE(rejects({.code = 1, .errors = errors}, "refused")) << errors;
}

TEST(RejectOn, SkipsTheSourceInATracebackThatABodyHolds) {
  const Reply reply{Ending::answered, 500,
                    R"j({"error": "Traceback (most recent call last):\n  File \"a.py\", line 1, in f\n)j"
                    R"j(    refused(error)\nKeyError: 1"})j"};
  EXPECT_FALSE(rejects(reply, "refused"));
  EXPECT_TRUE(rejects(reply, "error"));
}

TEST(RejectOn, SkipsTheArgumentsInAPhpStack) {
  const Reply reply{.code = 255, .errors = "Stack trace:\n#0 /app.php(9): bill('refused')\n#1 {main}\n"};
  EXPECT_FALSE(rejects(reply, "refused"));
  EXPECT_TRUE(rejects(reply, "bill"));
}

TEST(CrashOn, SkipsTheQuotedSourceToo) {
  EXPECT_EQ(verdict("bun", "malformed", {.crash_on = {"out of stock"}}), "no crash");
  EXPECT_NE(verdict("bun", "malformed", {.crash_on = {"JSON Parse error"}}), "no crash");
}

}  // namespace
}  // namespace jostle::crash
