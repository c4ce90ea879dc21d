#include "engine/unique/unique_members.hpp"

#include <gmock/gmock.h>

#include "jostle/error.hpp"

namespace jostle::engine {
namespace {

/// A server that takes each text once, and breaks down after it has stored a `%`.
class UniqueId : public testing::Test {
 protected:
  target::Reply send(std::string_view bytes) {
    return members.send_fresh(bytes, fixture, [this](std::string_view sent) {
      if (sent.size() > longest) return refusal("too long");
      if (std::exchange(has_next, false) || !seen.emplace(sent).second) return refusal("taken: " + std::string(sent));
      return target::Reply{.ending = target::Ending::answered, .code = sent.find('%') == std::string::npos ? 201 : 500};
    });
  }

  static target::Reply refusal(std::string words) { return {target::Ending::answered, 422, std::move(words)}; }

  bool find() {
    return members.find(fixture, refusal("taken"), [this](std::string_view bytes) { return send(bytes); });
  }

  const std::string fixture = R"({"id":"order/2041"})";
  std::size_t longest = 100;
  bool has_next = false;
  std::set<std::string> seen;
  UniqueMembers members;
};

TEST_F(UniqueId, GetsLongerValuesIfThoseOfItsLengthAreFew) {
  ASSERT_TRUE(find());
  for (int sent = 0; sent < 11'000; ++sent) ASSERT_TRUE(send(fixture).succeeded()) << sent;
}

TEST_F(UniqueId, GetsAnotherValueIfTheServerHasTheFreshOne) {
  ASSERT_TRUE(find());
  has_next = true;
  EXPECT_TRUE(send(fixture).succeeded());
}

TEST_F(UniqueId, CanBeSentAgainWithAnEditInIt) {
  ASSERT_TRUE(find());
  for (const char* edited :
       {R"({"id":"\ud800order/2041"})", "{\"id\":\"\xFForder/2041\"}", R"({"id":"order/2041 "})"}) {
    for (int sent = 0; sent < 3; ++sent) EXPECT_TRUE(send(edited).succeeded()) << edited;
  }
}

TEST_F(UniqueId, IsFreshInAFixtureWithComments) {
  ASSERT_TRUE(find());
  const std::string written = R"({"id":"order/2041", /* the last */})";
  const auto keep = [this](std::string_view sent) {
    seen.emplace(sent);
    return target::Reply{.ending = target::Ending::answered, .code = 201};
  };
  seen.clear();
  for (int sent = 0; sent < 3; ++sent) members.send_fresh(written, written, keep);
  EXPECT_THAT(seen, testing::AllOf(testing::SizeIs(3), testing::Each(testing::EndsWith(", /* the last */}"))));
}

TEST_F(UniqueId, ACrashOnAWholeNewValueComesAgainButAPassIsNotMadeUp) {
  ASSERT_TRUE(find());
  for (int sent = 0; sent < 5; ++sent) EXPECT_EQ(send(R"({"id":"100%cotton"})").code, 500);
  EXPECT_EQ(send(R"({"id":"cotton"})").code, 201);
  EXPECT_TRUE(members.is_duplicate(send(R"({"id":"cotton"})")));
}

TEST_F(UniqueId, EndsTheRunWhenItsValuesRunOut) {
  longest = fixture.size();
  ASSERT_TRUE(find());
  const auto send_many = [this] {
    // A case that is refused uses up a number but no value, so some values always stay free.
    for (int sent = 0; sent < 40'000; ++sent) send(sent % 3 != 0 ? fixture : fixture + ' ');
  };
  EXPECT_THAT(send_many, testing::ThrowsMessage<Error>(testing::HasSubstr("most values")));
}

TEST(UniqueCode, IsPutBackIntoAReplyAndTheRestStaysAsItIs) {
  const UniqueMembers members({.members = {{"/code", json::FreshForm::same_length, true}}});
  const std::string fixture = R"({"code":"0777","cents":3400})";
  const auto answer = [](std::string_view sent) {
    target::Reply reply{target::Ending::answered, 201, std::string(sent) + " INV" + std::string(sent.substr(9, 4))};
    reply.later.push_back({target::Ending::answered, 200, R"({"paid":5000})"});
    return reply;
  };
  // The first reply may be spoilt, since none is known before it.
  for (int sent = 0; sent < 2; ++sent) members.send_fresh(fixture, fixture, answer);
  for (int sent = 0; sent < 9'998; ++sent) {
    const target::Reply reply = members.send_fresh(fixture, fixture, answer);
    ASSERT_EQ(reply.output, fixture + " INV0777");
    ASSERT_EQ(reply.later.front().output, R"({"paid":5000})");
  }
}

TEST_F(UniqueId, IsADuplicateOnlyInTheServersWordsForThat) {
  ASSERT_TRUE(find());
  EXPECT_TRUE(members.is_duplicate(refusal("taken: other")));
  EXPECT_FALSE(members.is_duplicate(refusal("id must not be empty")));
  EXPECT_TRUE(members.are_changed_in(R"({"id":""})", fixture));
  EXPECT_FALSE(members.are_changed_in(R"({"id": "order/2041", "more": 1})", fixture));
}

}  // namespace
}  // namespace jostle::engine
