#include "mutate/safety.hpp"

#include <gtest/gtest.h>

#include "json/parse.hpp"

namespace jostle::mutate {
namespace {

using Afters = std::initializer_list<std::string_view>;

void expect_verdicts(std::string_view name, std::string_view before, Afters harmless, Afters harmful) {
  for (const auto after : harmless) EXPECT_TRUE(is_harmless(name, before, after)) << before << " to " << after;
  for (const auto after : harmful) EXPECT_FALSE(is_harmless(name, before, after)) << before << " to " << after;
}

TEST(Safety, AHostIsTheFixturesOwnOrReserved) {
  expect_verdicts("a", "https://example.com/x", {"https://a.example.org:1/", "http://[2001:db8::1]", "ws://192.0.2.7"},
                  {"https://zxample.com/x", "https://example.co/x", "https://example.com@corp.io/", "https:corp.io",
                   "http://localhost/", "http://192.0.20.1", "http://[::1]/", "//corp.zz/x", "http://0/"});
  expect_verdicts("a", "example.com", {"EXAMPLE.COM.", "a.test"}, {"example.zom", "example", "192.0.2"});
  expect_verdicts("dbHost", "db", {"db ", "db.invalid"}, {"zb", "99", "db:1"});
  expect_verdicts("a", "see a.corp.io, b.corp.io", {"see a.corp.io"}, {"see z.corp.io, b.corp.io"});
  expect_verdicts("a", "", {"main.py", "1.5", "12:30"}, {"10.0.0.1", "localhost", "corp.com"});
  expect_verdicts("a", "192.0.2.0/24", {"192.0.2.0/29"}, {"192.0.2.0/04"});
}

TEST(Safety, ARealHostKeepsItsPortAndMailbox) {
  expect_verdicts("a", "https://corp.io/x", {"https://corp.io:443/y", "HTTPS://CORP.IO"},
                  {"https://corp.io:8443/x", "http://corp.io/x"});
  expect_verdicts("a", "localhost:8080", {}, {"localhost:8090", "localhost"});
  expect_verdicts("a", "cache:6379", {}, {"cache:9379", "zache:6379"});
  expect_verdicts("http_port", "8080", {"0", "65536", "08080"}, {"8090"});
  expect_verdicts("a", "ada@corp.io", {"ada+x@corp.io", "ada", "zda@example.com"}, {"zda@corp.io", "ada@corp.zo"});
}

TEST(Safety, APathStaysInItsFolder) {
  expect_verdicts("a", "out/a.txt", {"out/z.txt", "./out//a.txt", "out\\a.txt", "../jostle-absent"},
                  {"/out/a.txt", "out", "out/", "out/..", "zut/a.txt", "a.txt", ".", "..", "~", "C:\\a.txt",
                   "/jostle-absent", "jostle-absent/../.."});
  expect_verdicts("a", "/srv/app/a", {"/srv/app/b"}, {"/srv/app", "/", "/srv/zpp/a", "srv/app/a"});
  expect_verdicts("a", "/opt", {"/opt/"}, {"/etc"});
  expect_verdicts("a", "file:///srv/a", {"file:///srv/b"}, {"file:///etc/a", "file:///"});
  expect_verdicts("OUT_DIR", "Build/Old", {"Build/Olz"}, {"Build"});
  expect_verdicts("a", "word", {"a/b"}, {"/", ".", "../word"});
  expect_verdicts("a", "text/html", {"text", "zext/html"}, {});
}

TEST(Safety, ACommandBecomesNoOtherThatMayRun) {
  expect_verdicts("a", "rm -r out/tmp", {"rm -r out/tmp\n"}, {"rm -r out", "rm -r out/tmz", "r"});
  expect_verdicts("startCommand", "wipe", {}, {"w", "WIPE", "wipe\\", "./a >b"});
  expect_verdicts("cmd", "", {}, {"halt"});
  expect_verdicts("a", "Make it so - now", {"Make it"}, {});
}

TEST(Safety, JunkMayGoAnywhere) {
  const std::string letters(256, 'a');
  for (const char* name : {"host", "url", "port", "path", "command", "a"}) {
    for (const char* before : {"", "db", "https://corp.io/a", "corp.io", "/srv/a", "a/b.txt", "git pull"}) {
      expect_verdicts(name, before,
                      {"", " ", "\t\r\n", "😀", "é", "Жук 漢字", "a string", letters, "a\"b'c", "a\\b\\", "*(a[+?.^$|",
                       "%s %d 100%", "{0} {a} {", "<a&b>"},
                      {});
    }
  }
}

TEST(Safety, JudgesTheStringsOfADocumentInsideAString) {
  expect_verdicts("a", R"({"n":1,"cmd":"ls","dir":"a/b"})", {R"({"cmd":"ls","dir":"a/b"})", R"({"n":1,"cmd":""})"},
                  {R"({"n":1,"cmd":"lz","dir":"a/b"})", R"({"n":1,"cmd":"ls","dir":"z/b"})"});
}

TEST(Safety, TheFixturesValuesMayMoveButBecomeNoCommand) {
  const OwnValues own =
      own_values(json::parse(R"({"id":"halt","run":["make"],"a":"/srv/a","b":"https://corp.io/x"})", ""));
  EXPECT_TRUE(is_harmless("path", "out/b", "/srv/a", own));
  EXPECT_TRUE(is_harmless("url", "https://example.com", "https://corp.io/y", own));
  EXPECT_TRUE(is_harmless("run", "make dist", "make", own));
  EXPECT_FALSE(is_harmless("run", "make", "halt", own));
}

TEST(Safety, APlacePointsSomewhereByItsNameOrItsValue) {
  for (const char* name : {"host", "baseURL", "imageURLs", "file_name", "OUT_DIRS", "ip6", "args", "commandLine"})
    EXPECT_TRUE(may_point_somewhere(name, "")) << name;
  for (const char* name : {"", "name", "profile", "report", "zip", "description", "hostId", "arguments"})
    EXPECT_FALSE(may_point_somewhere(name, "plain words")) << name;
  for (const char* value : {"http://a", "10.0.0.1", "a@corp.io", "src/a.c", "..", "git pull", "tool --all"})
    EXPECT_TRUE(may_point_somewhere("a", value)) << value;
  for (const char* value : {"1.2.3", "2024-01-02T03:04:05Z", "image/png", "Done."})
    EXPECT_FALSE(may_point_somewhere("a", value)) << value;
}

}  // namespace
}  // namespace jostle::mutate
