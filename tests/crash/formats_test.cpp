#include <gtest/gtest.h>

#include <set>
#include <string>

#include "recording.hpp"

namespace jostle::crash {
namespace {

std::string alone(const std::string& runtime, const std::string& name) {
  return signature(recognise_crash(recording(runtime).at(name)));
}

std::string in_log(int status, const std::string& runtime, const std::string& name) {
  return signature(recognise_crash({Ending::answered, status, "{}", recording(runtime).at(name).errors}));
}

const std::string first_fault = R"(IndexError in first: return order["x"][order["n"]])";
const std::string second_fault = R"(IndexError in second: return order["x"][order["n"]])";

TEST(Groups, AreNamedByWhatTheyHoldAtAnyDepth) {
  for (const char* const runtime : {"python-groups", "python-groups-debian"}) {
    EXPECT_EQ(verdict(runtime, "first"), first_fault + " < work");
    EXPECT_EQ(verdict(runtime, "nested"), first_fault);
    EXPECT_EQ(verdict(runtime, "both"), first_fault + " & " + second_fault);
    EXPECT_EQ(verdict(runtime, "starred"),
              first_fault + R"( & LookupError in <module>: raise LookupError("no parser"))");
  }
  EXPECT_EQ(verdict("python-groups", "many"), first_fault);
  EXPECT_EQ(verdict("python-groups", "anyio"), first_fault + " < _run_coro");
  EXPECT_EQ(verdict("typer", "group"), verdict("typer", "first"));
}

TEST(Groups, ACauseIsFollowedInsideAndOutsideButAContextIsNot) {
  EXPECT_EQ(verdict("python-groups", "caused"), first_fault + " < wrap");
  EXPECT_EQ(verdict("python-groups", "rewrapped"), verdict("python-groups", "first"));
  EXPECT_EQ(verdict("python-groups", "chained"), R"(KeyError in handle: return order["missing"] < work)");
}

TEST(Groups, RefusalsInsideThemAreLeftOut) {
  for (const char* const runtime : {"python-groups", "python-groups-debian"}) {
    EXPECT_EQ(verdict(runtime, "refusals"), "no crash");
    EXPECT_EQ(verdict(runtime, "mixed"), second_fault);
  }
  EXPECT_NE(alone("python-groups", "refusals"), "no crash");
  EXPECT_FALSE(calibrated(recording("python").at("malformed")).crash_in(recording("python-groups").at("refusals")));
  EXPECT_FALSE(calibrated(recording("python-groups").at("malformed")).crash_in(recording("python").at("malformed")));
}

TEST(Groups, AMemberThatWasNeverRaisedGoesByThePlaceOfItsGroup) {
  const auto replies = recording("python-groups");
  EXPECT_EQ(verdict("python-groups", "unraised"),
            R"(KeyError in work: raise ExceptionGroup("checks", [KeyError(order["n"])]))");
  Reply other_member = replies.at("unraised");
  other_member.errors = replaced(other_member.errors, "| KeyError", "| TypeError");
  const Refusals refusals = calibrated(replies.at("unraised"));
  EXPECT_FALSE(refusals.crash_in(other_member));
  EXPECT_TRUE(refusals.crash_in(replies.at("unraised-elsewhere")));
}

TEST(Groups, AreToldApartInAServersLog) {
  for (const char* const runtime : {"uvicorn", "uvicorn-middleware"}) {
    EXPECT_EQ(in_log(500, runtime, "first"), first_fault + " < _run_coro");
    EXPECT_EQ(in_log(500, runtime, "second"), second_fault + " < _run_coro");
  }
  EXPECT_EQ(in_log(500, "uvicorn-middleware", "direct"), first_fault + " < bill");
}

TEST(RustLibrary, OneFaultHasOneSignatureAndTwoFaultsHaveTwo) {
  for (const std::string variant : {"", "-debian", "-backtrace", "-debian-backtrace", "-full"}) {
    const std::string runtime = "rust-library" + variant;
    std::set<std::string> seen{"no crash"};
    for (const auto& [name, reply] : recording(runtime)) {
      const std::string text = signature(recognise_crash(reply));
      if (name.ends_with("-again")) {
        EXPECT_EQ(text, alone(runtime, name.substr(0, name.size() - 6)));
      } else if (name == "refund" && reply.errors.find("stack backtrace:") == std::string::npos) {
        EXPECT_EQ(text, alone(runtime, "first"));  // Rust prints the same for both.
      } else {
        EXPECT_TRUE(seen.insert(text).second) << runtime << " " << name << ": " << text;
      }
    }
  }
}

TEST(RustLibrary, APanicIsPlacedInTheProgramAsFarAsTheBacktraceAllows) {
  const std::string in_library = R"(panic in time.rs:1201:31 "overflow when subtracting durations")";
  EXPECT_EQ(alone("rust-library", "first"), in_library);
  EXPECT_EQ(alone("rust-library-full", "first"), in_library + " < library::first");
  EXPECT_EQ(alone("rust-library-backtrace", "first"), "panic in library.rs:7:34");
  EXPECT_EQ(alone("rust-library-debian-backtrace", "first"), "panic in library.rs:7:34");
}

TEST(RustLibrary, ARefusalAtOneOfItsLinesHidesNoOtherPanicThere) {
  const auto replies = recording("rust-library");
  const Refusals refusals = calibrated(replies.at("error"));
  EXPECT_FALSE(refusals.crash_in(replies.at("error")));
  EXPECT_TRUE(refusals.crash_in(replies.at("none")));
}

TEST(DenoAndBun, NameAnErrorByItsPlaceAndAValueByItsWords) {
  EXPECT_EQ(verdict("deno", "first"), "TypeError in first:5:56");
  EXPECT_EQ(verdict("bun", "first"), "TypeError in first:5:53");
  for (const char* const runtime : {"deno", "bun"}) {
    EXPECT_EQ(verdict(runtime, "recurse"), "RangeError in ping < pong");
    EXPECT_EQ(verdict(runtime, "string"), R"(uncaught value in "no price for")");
    EXPECT_EQ(verdict(runtime, "object"), "uncaught value");
    EXPECT_TRUE(verdict(runtime, "plain").starts_with("Error in <anonymous>:21:"));
    EXPECT_TRUE(verdict(runtime, "named").starts_with("Bad in <anonymous>:25:"));
    EXPECT_EQ(verdict(runtime, "caused"), verdict(runtime, "first"));
    EXPECT_EQ(verdict(runtime, "rejection"), verdict(runtime, "first"));
    EXPECT_EQ(verdict(runtime, "logged-then-second"), verdict(runtime, "second"));
    EXPECT_EQ(verdict(runtime, "inner-parse"), "no crash");
  }
  EXPECT_EQ(in_log(500, "bun", "logged"), verdict("bun", "first"));
}

TEST(Rich, TheWidthTheBoxesAndTheLocalsDoNotMatter) {
  for (const char* const runtime : {"typer", "typer-locals", "typer-narrow", "typer-ascii", "rich"})
    EXPECT_EQ(verdict(runtime, "second"), "IndexError in second:18 < main") << runtime;
  EXPECT_EQ(verdict("typer", "recurse"), "RecursionError in ping < pong");
  EXPECT_EQ(verdict("typer", "caused"), verdict("typer", "first"));
  EXPECT_EQ(in_log(500, "typer", "handler"), verdict("typer", "first"));
}

TEST(Rich, AHandlerThatRaisesAgainOrCatchesSomethingElseHidesNothing) {
  const std::string logged = recording("typer").at("logged").errors;
  for (const auto& [from, to] : {std::pair("sys.exit(1)", "raise"), {"except IndexError", "except KeyError"}})
    EXPECT_EQ(signature(recognise_crash({.code = 1, .errors = replaced(logged, from, to)})), verdict("typer", "first"));
}

TEST(Ruby, ARaiseNeedsNoClassAndNoMessage) {
  EXPECT_EQ(verdict("ruby-raise", "first"), "RuntimeError in Object#first:4 < <main>");
  EXPECT_EQ(verdict("ruby-raise-debian", "first"), "RuntimeError in first:4 < <main>");
  for (const char* const runtime : {"ruby-raise", "ruby-raise-debian"}) {
    EXPECT_EQ(verdict(runtime, "empty"), "RuntimeError in <main>:17");
    EXPECT_EQ(verdict(runtime, "empty-class"), "ArgumentError in <main>:19");
    const auto replies = recording(runtime);
    EXPECT_FALSE(calibrated(replies.at("first")).crash_in(replies.at("first-again")));
    EXPECT_TRUE(calibrated(replies.at("first")).crash_in(replies.at("second")));
  }
}

TEST(ServersLog, BelowStatus500OnlyASanitizersReportIsACrash) {
  for (const int status : {200, 422}) {
    EXPECT_EQ(in_log(status, "gcc-sanitizers", "second"), verdict("gcc-sanitizers", "second"));
    EXPECT_EQ(in_log(status, "gcc-sanitizers", "overflow"), verdict("gcc-sanitizers", "overflow"));
    for (const char* const runtime : {"python", "uvicorn", "node", "go", "rust", "java", "bun", "typer"})
      EXPECT_EQ(in_log(status, runtime, "first"), "no crash") << runtime;
    EXPECT_FALSE(recognise_crash({Ending::answered, status, recording("gcc-sanitizers").at("second").errors}));
  }
}

TEST(Formats, AReportWithAnyLinesMissingIsReadSafely) {
  for (const auto& [runtime, name] : {std::pair("python-groups", "nested"),
                                      {"python-groups", "starred"},
                                      {"typer", "group"},
                                      {"bun", "named"},
                                      {"deno", "caused"},
                                      {"rust-library-backtrace", "first"},
                                      {"ruby-raise", "empty-class"}}) {
    const Reply whole = recording(runtime).at(name);
    const Refusals refusals = calibrated(whole, {.reject_on = {"order"}});
    for (std::size_t at = 0; at != std::string::npos; at = whole.errors.find('\n', at + 1)) {
      for (const std::string& part : {whole.errors.substr(0, at), whole.errors.substr(at)}) {
        EXPECT_EQ(signature(refusals.crash_in({.code = whole.code, .errors = part})).find('\n'), std::string::npos);
      }
    }
  }
}

}  // namespace
}  // namespace jostle::crash
