#include <gtest/gtest.h>

#include "oracle/judge.hpp"

namespace jostle::oracle {
namespace {

/// The hint's detail and rule, or "none".
std::string suspect_hint(const target::Reply& reply, const crash::CrashRules& rules = {}, std::string input = "2") {
  Reader reader({}, rules, 1 << 20);
  reader.calibrate({.code = 1, .errors = "not JSON\n"}, false);
  const Baseline baseline{json::Input{"1"}, target::Reply{.output = "[1]"}, reader.comparison().read("[1]")};
  const Trial trial{json::Input{std::move(input)}};
  const Verdict verdict = judge(reader, baseline, trial, {reply});
  EXPECT_FALSE(verdict.failed());
  const std::optional<Verdict> hint = hint_in(reader, baseline, trial, verdict);
  return hint && hint->outcome == Outcome::suspect ? hint->detail + ", " + hint->rule : "none";
}

TEST(Suspect, NamesTheMistakeAndTheRuleThatMakesItACrash) {
  EXPECT_EQ(suspect_hint({.code = 1, .errors = "KeyError: 'qty'\n"}), "KeyError, --crash-on KeyError");
  EXPECT_EQ(suspect_hint({.code = 1}), "no reason given, --fail-on hint");
  EXPECT_EQ(suspect_hint({target::Ending::answered, 400, R"({"error":"'int' object has no attribute 'strip'"})"}),
            "AttributeError in use of strip, --crash-on 'object has no attribute'");
  EXPECT_EQ(suspect_hint({.output = R"({"jsonrpc":"2.0","id":1,"error":{"code":-32602,"message":"std::bad_alloc"}})"}),
            "out of memory, --crash-on bad_alloc");
}

TEST(Suspect, TheRuleForAPlainErrorIsTheStartOfItsMessage) {
  const auto hint = [](const std::string& message) {
    return suspect_hint({.code = 1, .errors = "Error: " + message + "\n    at bill (/a.js:1:2)\n"});
  };
  EXPECT_EQ(hint("no price for 'tea'"), "Error in bill:1:2, --crash-on 'no price for'");
  EXPECT_EQ(hint("unpriced"), "Error in bill:1:2, --crash-on 'Error: unpriced'");
  EXPECT_EQ(hint("no price " + std::string(99, 'x')), "Error in bill:1:2, --crash-on 'no price'");
}

TEST(Suspect, AnAssertionThatOnlyExitsIsNamedByItsCondition) {
  EXPECT_EQ(suspect_hint({.code = 1, .errors = "ERROR: Assert `width > 0' failed in net.cc:41.\n"}),
            "assertion failed in width > 0, --crash-on 'Assert `'");
  EXPECT_EQ(suspect_hint({.code = 1, .errors = "ERROR: the rule 'width' failed\n"}), "none");
}

TEST(Suspect, ASuccessNeedsAStackOrHasToCallItAnError) {
  const std::string mistake = "TypeError: a.map is not a function";
  EXPECT_EQ(suspect_hint({.errors = mistake + "\n    at f (/a.js:1:2)\n"}), "TypeError in f:1:2, --crash-on TypeError");
  EXPECT_EQ(suspect_hint({.output = R"({"error":")" + mistake + "\"}"}),
            "TypeError in use of map, --crash-on 'is not a function'");
  EXPECT_EQ(suspect_hint({.errors = mistake}), "none");
  EXPECT_EQ(suspect_hint({.output = R"({"note":")" + mistake + "\"}"}), "none");
}

TEST(Suspect, YieldsToRejectOnAndToWhatTheInputSays) {
  const target::Reply reply{.code = 1, .errors = "KeyError: 'qty'\n"};
  EXPECT_EQ(suspect_hint(reply, {.reject_on = {"KeyError"}}), "none");
  EXPECT_EQ(suspect_hint(reply, {}, R"(["KeyError: 'qty'"])"), "none");
}

}  // namespace
}  // namespace jostle::oracle
