#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "api_description/described.hpp"
#include "json/string.hpp"

namespace jostle::api_description {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

struct Entry {
  std::string method;
  std::string url;
  std::string body;
  std::string reply = "{}";
  int status = 200;
  std::vector<std::string> headers;  ///< `name:value`, for both the request and the reply.
  std::string reply_type = "application/json";
  std::string time;
};

std::string har(const std::vector<Entry>& entries) {
  std::vector<std::string> texts;
  for (const Entry& entry : entries) {
    std::vector<std::string> headers;
    for (const std::string& each : entry.headers) {
      const std::size_t colon = each.find(':', 1);
      headers.push_back(formatted(R"({{"name":"{}","value":"{}"}})", each.substr(0, colon), each.substr(colon + 1)));
    }
    texts.push_back(formatted(
        R"({{"startedDateTime":"{0}","request":{{"method":"{1}","url":"{2}","headers":[{3}],"postData":{{"mimeType":)"
        R"("application/json","text":{4}}}}},"response":{{"status":{5},"headers":[{3}],"content":{{"mimeType":"{6}","text":{7}}}}}}})",
        entry.time, entry.method, entry.url, joined(headers, ","), json::quote(entry.body), entry.status,
        entry.reply_type, json::quote(entry.reply)));
  }
  return formatted(R"({{"log":{{"entries":[{}]}}}})", joined(texts, ",\n"));
}

TEST(Har, PathsThatDifferOnlyInIdsAreOneOperation) {
  const Description description = described(har({
      {"POST", "http://h/api/2/categories", R"({"title":"Tools"})", R"({"slug":"tools","owner":{"id":"u_ab"}})", 201},
      {"GET", "http://h/api/2/categories/tools/items/7?page=1&tag=a&tag=b+c"},
      {"GET", "http://h/api/2/categories/0b5c1f1e-8a54-4d0e-9d55-0d3b0d6f3c11/items/8?page=2"},
      {"PUT", "http://h/v1beta1/users/u_ab/tools", "[]"},
      {"DELETE", "http://h/oauth2/addresses/ann%40example.com"},
  }));
  EXPECT_THAT(names_of(description),
              ElementsAre("POST /api/2/categories", "GET /api/2/categories/{category_id}/items/{item_id}",
                          "PUT /v1beta1/users/{user_id}/tools", "DELETE /oauth2/addresses/{address_id}"));
  const std::vector<Parameter>& parameters = description.operations[1].parameters;
  ASSERT_EQ(parameters.size(), 4U);
  EXPECT_THAT(parameters[1].examples, ElementsAre(R"("7")", R"("8")"));
  EXPECT_TRUE(parameters[2].is_required);
  EXPECT_FALSE(parameters[3].is_required);
  EXPECT_THAT(parameters[3].examples, ElementsAre(R"(["a","b c"])"));
  EXPECT_EQ(description.exchanges.at(2).operation, 1U);
  EXPECT_EQ(description.exchanges.at(4).arguments.at(0).value, R"("ann@example.com")");
}

TEST(Har, AWordIsAnIdWhereAnotherPathHasOne) {
  const Description description = described(har({{"POST", "http://h/users/alice/ban", "{}"},
                                                 {"POST", "http://h/users/search/", "{}"},
                                                 {"PUT", "http://h/users/me/name", "{}"},
                                                 {"PUT", "http://h/users/17", "{}"}}));
  EXPECT_THAT(names_of(description), ElementsAre("POST /users/{user_id}/ban", "POST /users/search/",
                                                 "PUT /users/me/name", "PUT /users/{user_id}"));
}

TEST(Har, ALocationNamesAnId) {
  const Description description = described(har(
      {{"POST", "http://h/notes", "{}", "", 201, {"Location:http://h/notes/first"}}, {"GET", "http://h/notes/first"}}));
  EXPECT_THAT(names_of(description), ElementsAre("POST /notes", "GET /notes/{note_id}"));
}

TEST(Har, ExchangesAreInTheOrderOfTimeAndAcceptedBodiesComeFirst) {
  const Description description = described(har({
      {.method = "POST", .url = "http://h/a", .body = "[3]", .time = "2024-01-01T09:00:01Z"},
      {.method = "POST", .url = "http://h/a", .body = "[2]", .time = "2024-01-01T10:00:00.5+01:00"},
      {.method = "POST", .url = "http://h/a", .body = "[1]", .status = 422, .time = "2024-01-01T09:00:00.25Z"},
      {.method = "POST", .url = "http://h/a", .body = "[2]", .time = "2024-01-01T04:30:00-05:00"},
  }));
  std::string order;
  for (const Exchange& exchange : description.exchanges) order += exchange.body;
  EXPECT_EQ(order, "[1][2][3][2]");
  EXPECT_THAT(description.operations[0].body->examples, ElementsAre("[2]", "[3]", "[1]"));
}

TEST(Har, OnlyOneHostsApiIsKept) {
  const std::string text = har({
      {.method = "GET", .url = "https://shop.example/", .reply = "<p>", .reply_type = "text/html"},
      {.method = "GET", .url = "data:image/png;base64,AA"},
      {.method = "GET", .url = "wss://shop.example/live"},
      {.method = "OPTIONS", .url = "https://shop.example/orders"},
      {.method = "POST", .url = "https://shop.example:443/orders", .body = "{}"},
      {.method = "POST", .url = "https://stats.example/event", .body = "[1]", .headers = {"Sec-Fetch-Site:cross-site"}},
      {.method = "POST", .url = "https://stats.example/event", .body = "[2]", .headers = {"Sec-Fetch-Site:cross-site"}},
  });
  EXPECT_THAT(names_of(described(text)), ElementsAre("POST /orders"));
  EXPECT_THAT(described(text).notes,
              ElementsAre("only what was sent to shop.example is used, which leaves out 2 requests"));
  EXPECT_THAT(names_of(parse_description(text, "api", {.url = "https://stats.example/"})), ElementsAre("POST /event"));
}

TEST(Har, NoCredentialIsKept) {
  const Description description = described(har({
      {"POST",
       "http://ann:SECRETa1@h/login?api_key=SECRETb&lang=en&x=Zq3SECRET8Lw0pXr7Tn2Vb5",
       R"({"user":"ann","password":"SECRETc","passwordConfirm":"SECRETc","pin":987654,"auth":{"a":["SECRETd"]}})",
       R"({"accessToken":"SECRETe","token_type":"Bearer","s":"SECRETf","j":"eyJSECRET.a.b","db":"pg://u:SECRETg@h/x"})",
       200,
       {"Set-Cookie:connect.sid=SECRETf; Path=/", "Location:/next/SECRETe?code=SECRETh"}},
      {"POST",
       "http://h/hooks/SECRETe/run;jsessionid=SECRETi?t=SECRETe",
       R"({"note":"use SECRETj.","next":"/a?token=SECRETk","SECRETe":"SECRETl9Qw2Er7Ty4Ui1Op"})",
       "{}",
       200,
       {"Authorization:Bearer SECRETj", "X-Gateway:SECRETl9Qw2Er7Ty4Ui1Op", "Cookie:a=SECRETm",
        "X-Tenant-Token:SECRETn", "X-Api-Version:3", ":path:/SECRETo"}},
  }));
  EXPECT_THAT(all_text_of(description), Not(testing::ContainsRegex("SECRET|987654")));
  EXPECT_EQ(
      description.exchanges[0].body,
      R"({"user":"ann","password":"Left-out-secret-1","passwordConfirm":"Left-out-secret-1","pin":111111,"auth":{"a":["Left-out-secret-2"]}})");
  EXPECT_THAT(all_text_of(description), testing::AllOf(HasSubstr(R"(lang="en")"), HasSubstr(R"(X-Api-Version="3")"),
                                                       HasSubstr(R"("token_type":"Bearer")"), HasSubstr("x-gateway")));
}

TEST(Har, AHeaderForOneRequestIsKeptWithoutItsValue) {
  const Description description =
      described(har({{"PUT", "http://h/a", "{}", "{}", 200, {"Idempotency-Key:9f2c41d07be35a68", "If-Match:W/7"}}}));
  EXPECT_THAT(all_text_of(description), HasSubstr(R"(PUT /a Idempotency-Key="" If-Match="" )"));
  EXPECT_THAT(description.notes, ElementsAre());
}

TEST(Har, OrdinaryValuesAreNotTakenForCredentials) {
  const std::string body =
      R"({"key":"colour","code":"GB-2024-000123","author":"Ann","max_tokens":5,"session_id":"7","mode":"essential","compass":"N","to":"a=b"})";
  const Description description =
      described(har({{"POST",
                      "http://h/a?code=GB&state=open&sort_key=name&from=2024-01-01T10:00:00Z",
                      body,
                      "{}",
                      200,
                      {"Cookie:consent=essential"}}}));
  EXPECT_EQ(description.exchanges[0].body, body);
  EXPECT_EQ(description.exchanges[0].arguments.size(), 4U);
}

TEST(Har, ProxiesMayEncodeBodiesAndLeaveMembersOut) {
  const Description description = described(
      "\xEF\xBB\xBF"
      R"({"log":{"entries":[{"request":{"method":"post","url":"http://h/a","headers":null,"postData":{"text":"{}"}},)"
      R"("response":{"status":"201","content":{"encoding":"base64","text":"eyJpZCI6MTd9"}}},)"
      R"({"request":{"method":"PUT","url":"http://h/b","bodySize":9,"postData":{"mimeType":"application/json"}}}]}})");
  EXPECT_EQ(description.exchanges.at(0).reply, R"({"id":17})");
  EXPECT_EQ(description.exchanges.at(0).status, 201);
  EXPECT_THAT(description.notes, ElementsAre("the JSON body of 1 request is missing or malformed"));
}

TEST(Har, APathThatIsTooLongIsLeftOutWithANote) {
  const std::string path(9000, 'a');
  EXPECT_EQ(refusal_of(har({{"POST", "http://h/" + path, "{}"}, {"GET", "data:image/png," + path}})),
            "api has no request to an API: a path of more than 8 KiB leaves out 1 request");
}

TEST(Har, ABodyThatIsNotJsonAlwaysHasAType) {
  const Description description =
      described(R"({"log":{"entries":[{"request":{"method":"PUT","url":"http://h/a","postData":{"text":"a"}}}]}})");
  EXPECT_EQ(description.operations.at(0).body->media_type, "application/octet-stream");
}

TEST(Har, AMalformedOneIsRefusedWithThePlace) {
  EXPECT_EQ(refusal_of(R"({"log": {}})"), "api:1: #/log: a HAR has an array at /log/entries");
  EXPECT_EQ(refusal_of("{\"log\": {\"entries\": [\n{\"request\": {}}]}}"),
            "api:2: #/log/entries/0/request: an entry needs a request with a method and a URL");
  EXPECT_EQ(refusal_of(har({})), "api has no request to an API");
  EXPECT_THAT(refusal_of("{}"), HasSubstr("api is neither an OpenAPI document, a HAR nor curl commands"));
}

}  // namespace
}  // namespace jostle::api_description
