#include <gmock/gmock.h>

#include <set>

#include "recording.hpp"

namespace jostle::crash {
namespace {

std::string suspicion_text(const std::optional<Suspicion>& suspicion) {
  return suspicion ? suspicion->signature : "none";
}

std::string recorded_suspicion(const std::string& program, const std::string& name) {
  auto replies = recording(program);
  const Reply reply = replies.at(name);
  return suspicion_text(
      calibrated(replies.at("malformed")).suspicion_of(reply, replies["usual"], reply.succeeded(), {}));
}

Refusals polite() { return calibrated({.code = 1, .errors = "not JSON\n"}); }

std::string suspicion_in(std::string errors, std::string_view input = "") {
  return suspicion_text(polite().suspicion_of({.code = 1, .errors = std::move(errors)}, {}, false, {input}));
}

TEST(Suspicion, WordsForNoMemoryMustBeAWholeClause) {
  for (const char* errors : {"error: job would run out of memory; give n", "error: out of memory budget",
                             "we cannot allocate memory to guests", "the job needs a memory allocation of 4 GB"})
    EXPECT_EQ(suspicion_in(errors), "none") << errors;
  for (const char* errors : {"error: out of memory", "12:00:01 ERROR Out of memory!", "mmap: Cannot allocate memory",
                             "cc1: out of memory allocating 80 bytes", "memory allocation of 80 bytes failed"})
    EXPECT_EQ(suspicion_in(errors), "out of memory") << errors;
}

class EveryTool : public testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Recorded, EveryTool,
                         testing::Values("tool-composer", "tool-npm", "tool-pandoc", "tool-ogr2ogr", "tool-geo2topo",
                                         "tool-jq", "tool-gron", "tool-cmake", "tool-py-stack", "tool-py-class",
                                         "tool-py-json", "tool-js-stack", "tool-js-class", "tool-js-json",
                                         "tool-php-stack", "tool-php-class", "tool-php-json"));

TEST_P(EveryTool, OneCauseIsOneSuspicionAndARefusalIsNone) {
  std::set<std::string> seen{"none"};
  for (const auto& [name, reply] : recording(GetParam())) {
    const std::string found = recorded_suspicion(GetParam(), name);
    if (name.starts_with("refused") || name == "usual" || name == "malformed") {
      EXPECT_EQ(found, "none") << name;
    } else if (name.ends_with("-again")) {
      EXPECT_EQ(found, recorded_suspicion(GetParam(), name.substr(0, name.size() - 6)));
    } else {
      EXPECT_TRUE(seen.insert(found).second) << name << ": " << found;
    }
  }
}

TEST_P(EveryTool, TheSuggestedTextMakesACrashOfTheSameSignature) {
  const auto replies = recording(GetParam());
  for (const auto& [name, reply] : replies) {
    const auto suspicion =
        calibrated(replies.at("malformed")).suspicion_of(reply, replies.at("usual"), reply.succeeded(), {});
    if (!suspicion || name == "silent") continue;
    const Refusals strict({.crash_on = {suspicion->text}});
    EXPECT_EQ(signature(strict.crash_in(reply)), suspicion->signature) << name;
    EXPECT_FALSE(strict.crash_in(replies.at("usual")));
  }
}

TEST(Suspicion, IsNamedLikeACrash) {
  EXPECT_EQ(recorded_suspicion("tool-composer", "first"),
            R"(TypeError in Composer\Util\ConfigValidator->validate:134 < Composer\Command\ValidateCommand->execute)");
  EXPECT_EQ(recorded_suspicion("tool-geo2topo", "first"),
            "TypeError in geomifyFeatureCollection:670:72 < geomifyObject");
  EXPECT_EQ(recorded_suspicion("tool-npm", "first"), "TypeError in use of replace");
  EXPECT_EQ(recorded_suspicion("tool-npm", "silent"), "no reason given");
  EXPECT_EQ(recorded_suspicion("tool-pandoc", "memory"), "out of memory");
  for (const char* const runtime : {"python", "java", "go", "ruby", "php", "dotnet", "mono", "typer"})
    EXPECT_EQ(recorded_suspicion(runtime, "logged"), verdict(runtime, "first")) << runtime;
  for (const char* const runtime : {"node", "deno", "bun", "cpp", "rust"})
    EXPECT_NE(recorded_suspicion(runtime, "logged"), "none") << runtime;
}

TEST(Suspicion, AParsersOwnErrorsAndDeepRecursionGiveNone) {
  for (const char* const runtime :
       {"python", "node", "java", "go", "rust", "ruby", "php", "dotnet", "cpp", "deno", "bun"}) {
    for (const auto& [name, reply] : recording(runtime)) {
      if (!name.starts_with("malformed")) continue;
      EXPECT_EQ(recorded_suspicion(runtime, name), "none") << runtime << ' ' << name;
    }
  }
  EXPECT_EQ(suspicion_in(recording("python").at("recurse").errors), "none");
  EXPECT_EQ(suspicion_in("RangeError: Maximum call stack size exceeded\n    at walk (/a.js:1:2)\n"), "none");
}

TEST(Suspicion, AProgramsOwnWordsGiveNone) {
  for (const char* const errors :
       {"TypeError: qty must be a number", "error: TypeError", "unknown member \"constructor\"", "qty is undefined",
        "variable x is not defined", "1.5 is not a function", "items is not iterable", "index out of range",
        "division by zero", "unknown level 'KeyError'", "MissingKeyErrors: 2", "wrong type\n    at /items/0\n",
        "Error: no qty\n    at order.json:3:5\n", "ZodError: no qty\n    at check (/a.js:1:2)\n",
        "TypeError: qty must be a number\n    at check (/a.js:1:2)\n",
        "java.lang.NullPointerException: qty is required"})
    EXPECT_EQ(suspicion_in(errors), "none") << errors;
  EXPECT_EQ(suspicion_in("bad note: out of memory", R"({"note":"out of memory"})"), "none");
  EXPECT_EQ(suspicion_in("Error: no\n    at f (/a.js:1:2)", R"x(["Error: no\n    at f (/a.js:1:2)"])x"), "none");
  EXPECT_EQ(suspicion_in("error: KeyError('qty')"), "KeyError");
}

TEST(Suspicion, AStackCountsUnlessMalformedTextOrTheBaselineGetsOneToo) {
  const Reply reply{.code = 1, .errors = "Error: no price\n    at bill (/a.js:1:2)\n"};
  EXPECT_EQ(suspicion_in(reply.errors), "Error in bill:1:2");
  EXPECT_FALSE(calibrated(recording("tool-js-stack").at("malformed")).suspicion_of(reply, {}, false, {}));
  EXPECT_FALSE(
      polite().suspicion_of({.code = 1, .errors = reply.errors + "no qty\n"}, {.errors = reply.errors}, false, {}));
  EXPECT_FALSE(polite().suspicion_of({.errors = reply.errors}, {}, true, {}));
  EXPECT_EQ(polite().mistake_in({.errors = reply.errors}, {}), "Error in bill:1:2");
  EXPECT_EQ(polite().mistake_in(reply, reply), "");
}

TEST(Suspicion, SilenceCountsOnlyWhereMalformedTextGetsAReason) {
  const Reply silent{.code = 1};
  EXPECT_TRUE(polite().suspicion_of(silent, {}, false, {}));
  EXPECT_FALSE(calibrated(silent).suspicion_of(silent, {}, false, {}));
  EXPECT_FALSE(calibrated(recording("python").at("malformed")).suspicion_of(silent, {}, false, {}));
  EXPECT_FALSE(polite().suspicion_of({.code = 1, .output = "false\n"}, {.output = "true\n"}, false, {}));
  const Reply banner{.code = 1, .errors = "shop 1.0\n"};
  EXPECT_FALSE(calibrated(banner).suspicion_of(banner, {.errors = banner.errors}, false, {}));
  const Refusals server = calibrated({Ending::answered, 400, "not JSON"});
  EXPECT_TRUE(server.suspicion_of({Ending::answered, 400}, {}, false, {}));
  EXPECT_FALSE(server.suspicion_of({Ending::answered, 404}, {}, false, {}));
}

TEST(CrashOn, TellsCaughtExceptionsApartAndKeepsTheReleasedSignature) {
  const auto replies = recording("tool-composer");
  const Refusals refusals({.crash_on = {"TypeError"}});
  const auto first = refusals.crash_in(replies.at("first"));
  const auto second = refusals.crash_in(replies.at("second"));
  ASSERT_TRUE(first && second);
  EXPECT_NE(first->signature(), second->signature());
  EXPECT_EQ(first->former_signature, "--crash-on TypeError");
  EXPECT_EQ(second->former_signature, "--crash-on TypeError");
}

}  // namespace
}  // namespace jostle::crash
