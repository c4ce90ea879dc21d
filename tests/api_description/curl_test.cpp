#include <gmock/gmock.h>

#include <string>

#include "api_description/described.hpp"
#include "base/words.hpp"

namespace jostle::api_description {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(Curl, EachBrowsersQuotingGivesTheSameRequest) {
  const std::string body = R"({"note":"it's 5%a \"é\" ^b c:\\d!","tags":[1]})";
  for (
      const std::string script :
      {// Chrome and Firefox, for bash.
       R"(curl 'https://shop.example/orders?f\[a\]=1' \
  -H 'content-type: application/json' \
  --data-raw $'{"note":"it\'s 5%a \\"é\\" ^b c:\\\\d\u0021","tags":[1]}')",
       R"(curl 'https://shop.example/orders?f[a]=1' --globoff --compressed -X POST -H 'Content-Type: application/json' --data-raw $'{"note":"it\'s 5%a \\"\xe9\\" ^b c:\\\\d\041","tags":[1]}')",
       // Chrome for cmd, now and formerly, and the oldest form of both browsers.
       R"(curl ^"https://shop.example/orders?f^\[a^\]=1^" ^
  -H ^"content-type: application/json^" ^
  --data-raw ^"^{^\^"note^\^":^\^"it's 5^%^a ^\^\^\^"^é^\^\^\^" ^^b c:^\^\^\^\d^!^\^",^\^"tags^\^":^[1^]^}^")",
       R"(curl "https://shop.example/orders?f^\[a^\]=1" ^
  -H "content-type: application/json" ^
  --data-raw "^{^\^"note^\^":^\^"it's 5^%^a ^\^\^\^"^é^\^\^\^" ^^b c:^\^\^\^\d^!^\^",^\^"tags^\^":^[1^]^}" ^
  --compressed)",
       R"(curl.exe "https://shop.example/orders?f[a]=1" -X POST -H "Content-Type: application/json" --data-raw "{""note"":""it's 5"%"a \\""é\\"" ^b c:\\\\d!"",""tags"":[1]}")",
       // As people type it.
       R"(# An order
$ curl -sSXPOST --json "{\"note\":\"it's 5%a \\\"é\\\" ^b c:\\\\d!\",\"tags\":[1]}" shop.example/orders?f[a]=1 | jq .)"}) {
    for (const std::string& saved : {script, formatted("\xEF\xBB\xBF{}\r\n\r\n", replaced(script, "\n", "\r\n"))}) {
      const Description description = described(saved);
      ASSERT_THAT(names_of(description), ElementsAre("POST /orders")) << saved;
      const Operation& operation = description.operations[0];
      EXPECT_THAT(operation.body->examples, ElementsAre(body)) << saved;
      EXPECT_EQ(operation.body->media_type, "application/json");
      ASSERT_EQ(operation.parameters.size(), 1U);
      EXPECT_EQ(operation.parameters[0].name, "f[a]");
    }
  }
}

TEST(Curl, ABodyMayHaveLineBreaks) {
  for (const char* const script :
       {"curl http://h/a -d '{\n\"a\":1}'", "curl ^\"http://h/a^\" ^\n -d ^\"^{^\n\n^\\^\"a^\\^\":1^}^\"",
        "curl ^\"http://h/a^\" -d ^\"{^\n\n\\\"a\\\":1}^\" ^\n\n"})
    EXPECT_EQ(described(script).exchanges.at(0).body, "{\n\"a\":1}") << script;
}

TEST(Curl, CopyAllKeepsTheOrderAndLeavesOutAssets) {
  const auto expected = ElementsAre("POST /orders", "GET /orders/{order_id}", "DELETE /orders/{order_id}");
  EXPECT_THAT(
      names_of(described("curl 'http://h/app.js' ;\ncurl 'http://h/orders' -d '{}' ;\ncurl 'http://h/orders/7' ;\n"
                         "curl 'http://h/' -H 'Accept: text/html,*/*' && curl -X DELETE http://h/orders/8")),
      expected);
  EXPECT_THAT(names_of(described("curl ^\"http://h/orders^\" -d ^\"^{^}^\" &\r\ncurl ^\"http://h/orders/7^\" &\r\n"
                                 "curl ^\"http://h/orders/8^\" -X ^\"DELETE^\"")),
              expected);
}

TEST(Curl, OptionsChooseTheMethodAndWhereTheDataGoes) {
  const Description description = described(
      "curl -G --data-urlencode 'q=a b' -o out.json http://h/find\n"
      "curl --some-future-option 3 -F a=@b.png http://h/upload\n"
      "curl -H 'Content-Type: application/json' -d @order.json --url http://h/orders\n");
  EXPECT_THAT(names_of(description), ElementsAre("GET /find", "POST /upload", "POST /orders"));
  EXPECT_THAT(description.operations[0].parameters.at(0).examples, ElementsAre(R"("a b")"));
  EXPECT_FALSE(description.operations[1].body->is_json);
  EXPECT_THAT(description.notes.at(0), HasSubstr("api:3: the body is in a file"));
}

TEST(Curl, CredentialsInOptionsAreNotKept) {
  const Description description =
      described(R"(curl -u ann:SECRETone -b 'sid=SECRETtwo' --oauth2-bearer SECRETthree http://bob:SECRETfour@h/a )"
                R"(-d '["SECRETone","SECRETtwo","SECRETthree","SECRETfour"]')");
  EXPECT_THAT(all_text_of(description), Not(HasSubstr("SECRET")));
}

TEST(Curl, ACommandMayFollowAPrefixOrFillAVariable) {
  for (const char* const line : {"sudo curl h/a -d '{}'", "if true; then time curl h/a -d '{}'; fi",
                                 "ID=$(curl h/a -d '{}')", "ID=$(curl -d '{}' h/a | jq .id)"})
    EXPECT_EQ(described(formatted("curl h/first\n{}", line)).exchanges.at(1).body, "{}") << line;
  EXPECT_THAT(described("curl h/first\necho curl\nID=\"$(curl h/a)\"").notes,
              ElementsAre(HasSubstr("api:3: a curl command inside another is passed over")));
}

TEST(Curl, PromptsPrefixesAndRedirectionsAreNoPartOfTheRequest) {
  for (const char* const line :
       {"curl > out.json h/a -d '{}'", "curl 2>&1 >>log h/a -d '{}'", "curl h/a -d '{}' >", "> curl h/a -d '{}'",
        "$ curl \\\n> h/a \\\n> -d '{}'", "curl h/a -d '{}' \\\n  > out.json", "sudo curl h/a -d '{}'",
        "ID=$(curl h/a -d '{}')"}) {
    const Description description = described(line);
    EXPECT_EQ(description.operations.at(0).path, "/a") << line;
    EXPECT_EQ(description.exchanges.at(0).body, "{}") << line;
  }
}

TEST(Curl, WhatAWebPageMadeOfACommandIsReadOrRefused) {
  EXPECT_EQ(described("curl h/a \\\n\xC2\xA0-d '[\"\xC2\xA0“a”\"]'\n“Done”").exchanges.at(0).body, "[\"\xC2\xA0“a”\"]");
  for (const char* const script : {"curl ‘http://h/a’", "curl h/a -H “A: b”", "curl h/a –data '{}'"})
    EXPECT_THAT(refusal_of(script), HasSubstr("api:1: this curl command has a curly quote or a long dash")) << script;
}

TEST(Curl, AMalformedCommandIsRefusedWithItsLineAndNoneOfItsText) {
  EXPECT_EQ(refusal_of("curl http://h/a\n\ncurl http://h/b \\\n -H 'Authorization: x"),
            "api:3: a quote in this command is never closed");
  EXPECT_EQ(refusal_of("curl -s"), "api:1: this curl command has no URL");
  EXPECT_EQ(refusal_of("curl http://h/a -H"), "api:1: the last option of this curl command has no value");
  EXPECT_THAT(refusal_of("curl http://h/a\n  -d '{}'"), HasSubstr("api:2: a command starts with an option"));
  EXPECT_EQ(refusal_of(std::string("\xFF\xFE"
                                   "c\0u\0r\0l\0",
                                   10)),
            "api is in UTF-16 or UTF-32; save it as UTF-8");
}

}  // namespace
}  // namespace jostle::api_description
