#include "target/rpc.hpp"

#include <gtest/gtest.h>

namespace jostle::target {
namespace {

std::string message(const std::string& id, const std::string& members) {
  return R"({"jsonrpc":"2.0","id":)" + id + "," + members + "}";
}
std::string call(const std::string& id, const std::string& more = "") { return message(id, R"("method":"m")" + more); }
std::string result(const std::string& id) { return message(id, R"("result":1)"); }
std::string error(const std::string& id, const std::string& code) {
  return message(id, R"("error":{"code":)" + code + "}");
}
std::string batch(const std::string& first, const std::string& second) { return "[" + first + "," + second + "]"; }

TEST(Rpc, WhatAnAnsweredCallHasIsWellFormed) {
  EXPECT_FALSE(is_owed_a_response(call("1700000000000"), call("1")));
  EXPECT_TRUE(is_owed_a_response(call("1700000000000"), call("1700000000000")));
  EXPECT_FALSE(is_owed_a_response(call("1", R"(,"session":1)"), call("1")));
  EXPECT_TRUE(is_owed_a_response(call("1", R"(,"session":1)"), call("1", R"(,"session":2)")));
  EXPECT_FALSE(is_owed_a_response(call("null"), call("null")));
  EXPECT_FALSE(is_owed_a_response(call("1", R"(,"params":1)"), call("1")));
}

TEST(Rpc, ABatchOrOtherParamsNeedAnAnswerOnlyIfTheFixtureHasThem) {
  const std::string named = call("1", R"(,"params":{})");
  const std::string listed = call("1", R"(,"params":[])");
  EXPECT_FALSE(is_owed_a_response("[" + named + "]", named));
  EXPECT_TRUE(is_owed_a_response("[" + named + "]", batch(named, call("2"))));
  EXPECT_FALSE(is_owed_a_response(listed, named));
  EXPECT_FALSE(is_owed_a_response(named, listed));
  EXPECT_FALSE(is_owed_a_response(listed, call("1")));
  EXPECT_TRUE(is_owed_a_response(listed, listed));
  EXPECT_TRUE(is_owed_a_response(call("1"), named));
}

TEST(Rpc, AResponseBelongsToTheCallWithItsId) {
  EXPECT_TRUE(responds_to_others(result("7"), call("1")));
  EXPECT_TRUE(responds_to_others(result("null"), call("1")));
  EXPECT_FALSE(responds_to_others(result("1.0"), call("1")));
  EXPECT_FALSE(responds_to_others(error("null", "-32600"), call("1")));
  EXPECT_FALSE(responds_to_others(result("2"), batch(call("1"), call("2"))));
  EXPECT_FALSE(responds_to_others("no response", call("1")));
}

TEST(Rpc, ErrorsAreComparedByIdAndCode) {
  const std::string usual = batch(result("1"), error("2", "-32001"));
  EXPECT_FALSE(holds_new_error(batch(error("2", "-32001"), result("1")), usual));
  EXPECT_FALSE(holds_new_error(batch(result("1"), error("9", "-32001")), usual));
  EXPECT_TRUE(holds_new_error(batch(result("1"), error("2", "-32603")), usual));
  EXPECT_TRUE(holds_new_error(batch(error("1", "-32001"), result("2")), usual));
  EXPECT_TRUE(holds_new_error(batch(error("9", "-32001"), error("2", "-32001")), usual));
}

}  // namespace
}  // namespace jostle::target
