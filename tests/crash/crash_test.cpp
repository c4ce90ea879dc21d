#include "crash/crash.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <set>

#include "jostle/error.hpp"
#include "recording.hpp"

namespace jostle::crash {
namespace {

bool is_handled(const std::string& name) {
  return name == "logged" || name == "logged-later" || name == "handler" || name == "warned";
}

class EveryRuntime : public testing::TestWithParam<std::string> {
 protected:
  static std::string of(const std::string& name) { return verdict(GetParam(), name); }
};

INSTANTIATE_TEST_SUITE_P(Recorded, EveryRuntime,
                         testing::Values("python", "node", "java", "go", "rust", "rust-debian", "dotnet",
                                         "rust-backtrace", "libcxx", "ruby", "php", "php-without-ini", "mono", "cpp",
                                         "gcc-sanitizers", "clang-sanitizers", "clang-without-symbols", "deno", "bun",
                                         "typer", "typer-locals", "typer-narrow", "typer-ascii", "rich", "ruby-raise",
                                         "ruby-raise-debian", "python-groups", "python-groups-debian"));

TEST_P(EveryRuntime, AllOfTheParsersErrorsAreRefusalsAndALoggedExceptionIsNoCrash) {
  for (const auto& [name, reply] : recording(GetParam())) {
    if (!name.starts_with("malformed") && !is_handled(name)) continue;
    EXPECT_EQ(of(name), "no crash") << name;
  }
}

TEST_P(EveryRuntime, OneFaultHasOneSignatureAndTwoFaultsHaveTwo) {
  std::set<std::string> seen{"no crash"};
  for (const auto& [name, reply] : recording(GetParam())) {
    if (name.ends_with("-again")) {
      EXPECT_EQ(of(name), of(name.substr(0, name.size() - 6)));
    } else if (name == "first" || name == "second" || name == "recurse" || name == "null" || name == "same-class") {
      EXPECT_TRUE(seen.insert(of(name)).second) << name << ": " << of(name);
    }
  }
  EXPECT_GE(seen.size(), 4U);
}

TEST_P(EveryRuntime, SignaturesHoldNoPathsOrAddresses) {
  for (const auto& [name, reply] : recording(GetParam())) {
    const std::string text = signature(recognise_crash(reply));
    for (const char* const part : {"/srv", "/usr", "0x"}) EXPECT_EQ(text.find(part), std::string::npos) << text;
  }
}

TEST_P(EveryRuntime, AReportThatIsCutShortIsReadAsFarAsItGoes) {
  const Reply whole = recording(GetParam()).at("first");
  for (std::size_t size = 0; size < std::min<std::size_t>(whole.errors.size(), 600); ++size) {
    const auto crash = recognise_crash({.code = whole.code, .errors = whole.errors.substr(0, size)});
    EXPECT_EQ(signature(crash).find('\n'), std::string::npos);
  }
}

TEST(Crash, SignatureIsTheKindThePlaceAndTheCaller) {
  EXPECT_EQ(verdict("python", "first"), R"(IndexError in first: return order["x"][order["n"]] < <module>)");
  EXPECT_EQ(verdict("java", "first"), "java.lang.ArrayIndexOutOfBoundsException in App.first:11 < App.main");
  EXPECT_EQ(verdict("go", "first"), "runtime error: index out of range in main.first:18 < main.main");
  EXPECT_EQ(verdict("ruby", "first"), "IndexError in first:4 < <main>");
  EXPECT_EQ(verdict("php", "first"), "DivisionByZeroError in first:3 < {main}");
  EXPECT_EQ(verdict("rust-backtrace", "first"), "panic in app.rs:9:45");
  EXPECT_EQ(verdict("cpp", "assert"), R"(assertion failed in main: action != "assert")");
  EXPECT_EQ(verdict("gcc-sanitizers", "second"), "AddressSanitizer: heap-buffer-overflow in second:8 < main");
}

TEST(Crash, AnOverflowIsNamedByItsCycle) {
  EXPECT_EQ(verdict("python", "recurse"), "RecursionError in ping < pong");
  EXPECT_EQ(verdict("node", "recurse"), "RangeError in ping < pong");
  EXPECT_EQ(verdict("dotnet", "recurse"), "System.StackOverflowException in App.Ping < App.Pong");
  EXPECT_EQ(verdict("ruby", "recurse"), "SystemStackError in ping < pong");
}

TEST(Crash, AGenericWrapperIsNamedByItsCause) {
  EXPECT_EQ(verdict("java", "chained"), verdict("java", "first"));
  EXPECT_EQ(verdict("php", "chained"), verdict("php", "first"));
  EXPECT_EQ(verdict("python", "chained"), R"(KeyError in <module>: order["missing"])");
}

TEST(Crash, UnusualThrowsAreCrashesToo) {
  EXPECT_TRUE(verdict("node", "string").starts_with("uncaught value in app.js"));
  EXPECT_EQ(verdict("node", "rejection"), verdict("node", "first"));
}

TEST(Crash, OnlyASanitizerOutweighsSuccess) {
  EXPECT_EQ(verdict("gcc-sanitizers", "overflow"),
            "UndefinedBehaviorSanitizer: signed integer overflow in app.c:22:42");
  EXPECT_EQ(verdict("python", "thread"), "no crash");
}

TEST(Crash, AShellsStatusIsBelievedOnlyForSignalsThatComeFromAFault) {
  EXPECT_EQ(signature(recognise_crash({.code = 128 + SIGSEGV})), "SIGSEGV");
  EXPECT_EQ(signature(recognise_crash({.ending = Ending::signalled, .code = SIGTERM})), "SIGTERM");
  for (const int code : {1, 128, 128 + SIGTERM, 255}) EXPECT_FALSE(recognise_crash({.code = code})) << code;
  EXPECT_FALSE(recognise_crash({.ending = Ending::timed_out}));
}

TEST(Crash, ColourAndCarriageReturnsDoNotMatter) {
  const Reply reply{.code = 1, .errors = "Exception in thread \"a\" \x1b[31mx.Oops\x1b[0m\r\n\tat A.b(A.java:1)\r\n"};
  EXPECT_EQ(signature(recognise_crash(reply)), "x.Oops in A.b:1");
}

TEST(Crash, AServersErrorIsNamedByTheTraceInItsBodyOrLog) {
  const auto answer = [](int status, std::string body, std::string log = "") {
    return signature(recognise_crash({Ending::answered, status, std::move(body), std::move(log)}));
  };
  EXPECT_EQ(answer(422, recording("python").at("first").errors), "no crash");
  EXPECT_EQ(answer(500, R"({"id": "7f3a", "error": "no price for item 17"})"), R"(HTTP 500 in "no price for item")");
  EXPECT_EQ(answer(500, R"({"trace": "x.OopsException: 3\n\tat A.b(A.java:1)\n"})"), "x.OopsException in A.b:1");
  EXPECT_EQ(answer(500, "<pre>TypeError: no<br> &nbsp; &nbsp;at bill (/a.js:2:5)</pre>"), "TypeError in bill:2:5");
  for (const char* const runtime : {"python", "java", "go", "mono"}) {
    EXPECT_EQ(answer(500, "", recording(runtime).at("logged").errors), verdict(runtime, "first"));
  }
  EXPECT_EQ(signature(recognise_crash({.ending = Ending::dropped})), "connection dropped");
}

TEST(Refusals, WithoutCalibrationTheParsersExceptionIsACrash) {
  const Reply reply = recording("python").at("malformed");
  EXPECT_TRUE(calibrated(reply).refuses_by_exception());
  const Refusals polite = calibrated({.code = 1, .errors = "not JSON\n"});
  EXPECT_FALSE(polite.refuses_by_exception());
  EXPECT_TRUE(polite.crash_in(reply));
}

TEST(Refusals, ASegfaultAnAssertionOrA500IsNeverLearnt) {
  for (const Reply& reply : {Reply{Ending::signalled, SIGSEGV}, Reply{Ending::answered, 500},
                             recording("cpp").at("assert"), recording("go").at("null")}) {
    EXPECT_FALSE(calibrated(reply).refuses_by_exception());
    EXPECT_TRUE(calibrated(reply).crash_in(reply));
  }
}

TEST(Refusals, TheParsersErrorIsARefusalWhereverTheParserIsCalled) {
  for (const char* const runtime : {"python", "node", "ruby"}) EXPECT_EQ(verdict(runtime, "inner-parse"), "no crash");
}

Reply python_error(std::initializer_list<std::pair<const char*, int>> calls, const std::string& error) {
  Reply reply{.code = 1, .errors = "Traceback (most recent call last):\n  File \"a.py\", line 90, in <module>\n"};
  for (const auto& [function, line] : calls) {
    reply.errors += "  File \"a.py\", line " + std::to_string(line) + ", in " + function + "\n";
  }
  reply.errors += error + "\n";
  return reply;
}

TEST(Refusals, AHandWrittenParserMayThrowFromManyPlaces) {
  const Refusals refusals = calibrated(python_error({{"main", 80}, {"parse", 10}, {"fail", 2}}, "ValueError: a"));
  EXPECT_FALSE(refusals.crash_in(python_error({{"main", 80}, {"parse", 12}, {"text", 30}}, "ValueError: b")));
  EXPECT_TRUE(refusals.crash_in(python_error({{"main", 80}, {"parse", 12}, {"text", 31}}, "IndexError: c")));
  EXPECT_TRUE(refusals.crash_in(python_error({{"main", 81}, {"bill", 50}, {"fail", 2}}, "ValueError: d")));
}

TEST(Refusals, TheDepthOfARecursionDoesNotSplitAFault) {
  EXPECT_EQ(signature(recognise_crash(python_error({{"walk", 5}}, "KeyError: 1"))),
            signature(recognise_crash(python_error({{"walk", 7}, {"<genexpr>", 7}, {"walk", 5}}, "KeyError: 2"))));
}

TEST(Refusals, ATracebackThatPythonHasCutToAThousandFramesWasNotCaught) {
  const auto recursion = [](const std::string& repeats) {
    const std::string frame = "  File \"a.py\", line 3, in walk\n    walk()\n";
    return Reply{.code = 1,
                 .errors = "Traceback (most recent call last):\n" + frame + frame + frame +
                           "  [Previous line repeated " + repeats +
                           " more times]\nRecursionError: maximum recursion depth exceeded\n"};
  };
  EXPECT_TRUE(Refusals({}).crash_in(recursion("997")));
  EXPECT_FALSE(Refusals({}).crash_in(recursion("990")));
}

TEST(Refusals, WithoutAStackAGenericExceptionIsJudgedByItsWords) {
  const auto threw = [](std::string errors) { return Reply{.ending = Ending::threw, .errors = std::move(errors)}; };
  const Refusals refusals = calibrated(threw("std::runtime_error: bad character at 1"));
  EXPECT_FALSE(refusals.crash_in(threw("std::runtime_error: bad character at 70")));
  EXPECT_FALSE(refusals.crash_in(threw("std::runtime_error: unterminated string")));
  EXPECT_EQ(signature(refusals.crash_in(threw("std::runtime_error: no price for 'A7'"))),
            R"(std::runtime_error in "no price for")");
}

TEST(Refusals, TheUsersTextsOverrideButNeverHideAMemoryError) {
  EXPECT_EQ(verdict("python", "first", {.reject_on = {"IndexError"}}), "no crash");
  EXPECT_EQ(verdict("cpp", "assert", {.reject_on = {"Assertion"}}), "no crash");
  EXPECT_NE(verdict("gcc-sanitizers", "first", {.reject_on = {"ERROR"}}), "no crash");
  EXPECT_NE(verdict("python", "malformed", {.crash_on = {"JSONDecodeError"}}), "no crash");
  EXPECT_EQ(verdict("python", "warned", {.crash_on = {"bad order"}}), "--crash-on 'bad order'");
  EXPECT_TRUE(Refusals({.reject_on = {"error"}}).says_no({.output = R"({"error": 1})"}));
  EXPECT_THROW(Refusals({.crash_on = {""}}), Error);
  EXPECT_THROW(Refusals({.crash_on = {"a"}, .reject_on = {"a"}}), Error);
}

}  // namespace
}  // namespace jostle::crash
