// Failures that the program probably means, and that are therefore never everyday.
#include <gtest/gtest.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "base/format.hpp"
#include "oracle/judge.hpp"

namespace jostle::oracle {
namespace {

struct Exchange {
  std::string input;
  std::string output;
  std::vector<std::uint32_t> cuts{};
};

Rarity rarity_of_change(const Exchange& usual, const Exchange& now, const compare::Rules& rules) {
  const Reader reader(rules, {}, 1 << 20);
  const Baseline baseline{json::Input{usual.input}, target::Reply{.output = usual.output},
                          reader.comparison().read(usual.output)};
  const Verdict verdict = judge(reader, baseline, {json::Input{now.input, now.cuts}, {.same_result = true}},
                                {target::Reply{.output = now.output}});
  EXPECT_EQ(verdict.outcome.name, "changed") << now.output;
  return verdict.least_rarity();
}

Rarity rarity_of_text(const Exchange& now) {
  return rarity_of_change({R"({"id":7,"name":"tea"})", "id,name\n7,tea\nrow-7\n"}, now,
                          {.output = compare::OutputKind::text});
}

TEST(RarityReason, TextMayRepeatANumberAsItWasWritten) {
  const std::string input = R"({"id":7.0,"name":"tea"})";
  EXPECT_EQ(rarity_of_text({input, "id,name\n7.0,tea\nrow-7\n"}), Rarity::unusual);
  for (const char* const output : {"id,name\n70,tea\nrow-7\n", "id,name\n7.01,tea\nrow-7\n",
                                   "id,name\n7.0,tea\nrow-7.0\n", "id,name\n7.0,\nrow-7\n"})
    EXPECT_EQ(rarity_of_text({input, output}), Rarity::everyday) << output;
}

TEST(RarityReason, ANumberInAFileNameOrAddressMustKeepItsSpelling) {
  const auto rarity = [](const std::string& head, const std::string& tail) {
    return rarity_of_change({"7", formatted("{}7{}", head, tail)}, {"7.0", formatted("{}7.0{}", head, tail)},
                            {.output = compare::OutputKind::text});
  };
  EXPECT_EQ(rarity("see http://shop for ", ". Thanks"), Rarity::unusual);
  EXPECT_EQ(rarity("at http://shop:", ""), Rarity::everyday);
  for (const char* const tail : {".json", "/items", "_old"})
    EXPECT_EQ(rarity("wrote ", tail), Rarity::everyday) << tail;
}

TEST(RarityReason, TextMayRepeatTheOrderOfMembersIfNamesAndValuesMoveTogether) {
  const std::string input = R"({"name":"tea","id":7})";
  EXPECT_EQ(rarity_of_text({input, "name,id\ntea,7\nrow-7\n"}), Rarity::unusual);
  EXPECT_EQ(rarity_of_text({input, "id,name\n\nname,id\ntea,7\nrow-7\n"}), Rarity::unusual);
  for (const char* const output : {"id,name\ntea,7\nrow-7\n", "name,id\n7,tea\nrow-7\n", "name,id\ntea,\nrow-7\n"})
    EXPECT_EQ(rarity_of_text({input, output}), Rarity::everyday) << output;
}

TEST(RarityReason, TheNamesOfObjectsMayMoveAlone) {
  EXPECT_EQ(
      rarity_of_change({R"({"a":{"bits":1},"y":{"bits":2}})", "top(a, y)"},
                       {R"({"y":{"bits":2},"a":{"bits":1}})", "top(y, a)"}, {.output = compare::OutputKind::text}),
      Rarity::unusual);
}

TEST(RarityReason, AHashIsOfTheBytesIfWhiteSpaceChangesIt) {
  const auto rarity = [](std::string input) {
    return rarity_of_change({R"({"a":1,"b":2})", R"({"n":2,"hash":"abcdef1"})"},
                            {std::move(input), R"({"n":2,"hash":"abcdef2"})"}, {});
  };
  EXPECT_EQ(rarity(R"({"a":1, "b":2})"), Rarity::unusual);
  EXPECT_EQ(rarity(R"({"b":2,"a":1})"), Rarity::everyday);
}

TEST(RarityReason, AHashThatAPauseChangesIsOfAShortRead) {
  EXPECT_EQ(
      rarity_of_change({"[1,2]", R"({"n":2,"hash":"abcdef1"})"}, {"[1,2]", R"({"n":2,"hash":"abcdef2"})", {2}}, {}),
      Rarity::everyday);
}

TEST(RarityReason, ASizeIsOfTheBytesOnlyIfItFollowsTheirNumber) {
  const auto rarity = [](std::string input, int size) {
    return rarity_of_change({"[1, 2]", R"({"n":2,"size":6})"},
                            {std::move(input), formatted(R"({{"n":2,"size":{}}})", size)}, {});
  };
  EXPECT_EQ(rarity("[1 , 2]", 7), Rarity::unusual);
  EXPECT_EQ(rarity("[1,2]", 5), Rarity::unusual);
  EXPECT_EQ(rarity("[1 , 2]", 5), Rarity::everyday);
  EXPECT_EQ(rarity("[1 , 2]", 9), Rarity::everyday);
  EXPECT_EQ(rarity("[1,\t2]", 5), Rarity::everyday);
}

target::Reply python_error(const std::string& code, const std::string& error) {
  return {.code = 1,
          .errors =
              "Traceback (most recent call last):\n  File \"/app/bill.py\", line 20, in <module>\n    bill()\n  File "
              "\"/app/bill.py\", line 9, in bill\n    " +
              code + "\n" + error + "\n"};
}

Rarity rarity_of_crash(const target::Reply& to_malformed_text, const target::Reply& reply, Expectation expected = {}) {
  Reader reader({}, {}, 1 << 20);
  reader.calibrate(to_malformed_text, false);
  const Baseline baseline{json::Input{"1"}, target::Reply{.output = "1"}, reader.comparison().read("1")};
  const Verdict verdict = judge(reader, baseline, {json::Input{"2"}, expected}, {reply});
  EXPECT_EQ(verdict.outcome.name, "crashed") << reply.errors;
  return verdict.least_rarity();
}

TEST(RarityReason, AProgramThatCatchesNothingMayRefuseByItsOwnException) {
  const target::Reply uncaught = python_error("read(text)", "json.decoder.JSONDecodeError: Expecting value");
  const target::Reply own = python_error("raise NoPrice(name)", "NoPrice: tea has no price");
  EXPECT_EQ(rarity_of_crash(uncaught, own), Rarity::unusual);
  EXPECT_EQ(rarity_of_crash({.code = 1, .errors = "not JSON\n"}, own), Rarity::everyday);
  for (const target::Reply& mistake : {python_error("order['price']", "KeyError: 'price'"),
                                       python_error("int(text)", "ValueError: invalid literal for int()"),
                                       python_error("raise RuntimeError(why)", "RuntimeError: unreachable")})
    EXPECT_EQ(rarity_of_crash(uncaught, mistake), Rarity::everyday) << mistake.errors;
}

}  // namespace
}  // namespace jostle::oracle
