#include <gtest/gtest.h>

#include <algorithm>
#include <regex>

#include "base/random.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"
#include "mutate/catalogue.hpp"
#include "mutate/formats/format.hpp"
#include "mutate/safety.hpp"
#include "mutate/space.hpp"

namespace jostle::mutate {
namespace {

using Texts = std::vector<std::string>;

/// What the mutagens make of a document's values, in order, with strings unescaped.
Texts new_values(const std::string& mutagens, const std::string& source) {
  const json::Document document = json::parse(source, "");
  const Space space(document, select({}, {}, mutagens));
  Texts values;
  Mutation mutation;
  for (Slot slot = 0; slot < space.size(); ++slot) {
    if (!space.get(slot, mutation)) continue;
    const json::Document value = json::parse(mutation.text, "");
    values.push_back(value.kind(json::root) == json::Kind::string ? json::unescape(value.content(json::root))
                                                                  : mutation.text);
  }
  return values;
}

Texts new_strings(const std::string& mutagens, std::string_view text) {
  return new_values(mutagens, json::quote(text));
}

void expect_valid_values(std::string_view text, const Texts& wanted) {
  const Texts values = new_strings("valid-format", text);
  for (const std::string& value : wanted) EXPECT_EQ(std::ranges::count(values, value), 1) << text << ": " << value;
}

std::string_view format_name(std::string_view text) {
  const auto reading = formats::recognise(text);
  return reading ? reading->format->name : "";
}

TEST(Formats, EachExampleIsOfItsRowAndEachOfItsValuesIsHarmless) {
  for (const formats::Format& format : formats::table()) {
    const auto reading = formats::recognise(format.example);
    ASSERT_TRUE(reading && reading->format == &format) << format.name;
    EXPECT_LE(format.valid.size(), formats::max_valid_values);
    EXPECT_LE(format.nearly_valid.size(), formats::max_near_values);
    std::size_t unused = 0;
    for (const auto& patterns : {format.valid, format.nearly_valid}) {
      for (const std::string_view pattern : patterns) {
        const auto value = reading->fill(pattern);
        unused += value ? 0 : 1;
        EXPECT_TRUE(!value || is_harmless("", format.example, *value)) << pattern;
      }
    }
    EXPECT_LE(unused, 2U) << format.name;
  }
}

TEST(Formats, ValidValuesFitTheGrammarOfTheirStandardAndNearOnesDoNot) {
  const std::string date = R"(\d{4}-(02-[012]\d|(0[13-9]|1[012])-[0-3]\d))";
  const std::string time = R"(([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]\d\d:\d\d))";
  const std::string octet = R"((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d))";
  const std::string label = "[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?";
  const std::vector<std::pair<std::string, std::string>> grammars = {
      {"date", date},
      {"time", time},
      {"date-time", date + 'T' + time},
      {"duration", R"(P(?=.)(\d+W|(\d+Y)?(\d+M)?(\d+D)?(T(?=.)(\d+H)?(\d+M)?(\d+S)?)?))"},
      {"uuid", "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"},
      {"email", R"(([\w.+'-]{1,64}|"[^"]*")@([a-z.]+|\[[\d.]+\]))"},
      {"ipv4", octet + "(\\." + octet + "){3}"},
      {"hostname", label + "(\\." + label + ")*"},
      {"version", R"(\d+\.\d+\.\d+(-[a-z0-9.-]+)?(\+[a-z0-9.-]+)?)"},
      {"decimal", R"(-?\d+(\.\d+)?)"},
      {"color", "#[0-9a-f]{3,4}|#([0-9a-f]{2}){3,4}"},
      {"hex", "([0-9a-f]{2})+"},
      {"byte", "([a-z0-9+/]{4})*([a-z0-9+/]{2}==|[a-z0-9+/]{3}=)?"}};
  for (const auto& [name, grammar] : grammars) {
    const std::regex pattern(grammar, std::regex::icase);
    const std::string_view example = formats::find_format(name)->example;
    for (const auto& value : new_strings("valid-format", example)) EXPECT_TRUE(regex_match(value, pattern)) << value;
    for (const auto& value : new_strings("near-format", example)) EXPECT_FALSE(regex_match(value, pattern)) << value;
  }
}

TEST(Formats, AreToldApart) {
  const std::vector<std::pair<std::string_view, std::string_view>> texts = {{"2024-01-02 03:04", "date-time"},
                                                                            {"2024-01-02T03:04:05.6+0100", "date-time"},
                                                                            {"18:45", "time"},
                                                                            {"1h30m", "unit-duration"},
                                                                            {"1700000000123", "unix-time"},
                                                                            {"10.0.0.0/8", "ipv4"},
                                                                            {"::1", "ipv6"},
                                                                            {"^1.2.3-beta", "version"},
                                                                            {"0xFF", "hex"},
                                                                            {"pt_BR", "language"},
                                                                            {"de", "language"},
                                                                            {"C:\\a\\b.txt", "path"},
                                                                            {"/usr/share/dict/", "path"},
                                                                            {"redis://cache:6379/0", "uri"},
                                                                            {"localhost", "hostname"}};
  for (const auto& [text, name] : texts) EXPECT_EQ(format_name(text), name) << text;
  for (const char* text : {"2023-02-29", "25:00", "P", "PT", "id", "in-use", "po-123", "decade", "text/html", "1/2",
                           "Europe/Paris", "main.py", "a@b", "ShippingAddress1", "see http://example.com", "#12", "-"})
    EXPECT_EQ(format_name(text), "") << text;
}

TEST(Formats, ADateGetsTheLeapDaysOnBothSides) {
  expect_valid_values("2024-03-15", {"2024-02-29", "2028-02-29", "2024-03-31"});
  expect_valid_values("2024-02-29", {"2020-02-29", "2028-02-29"});
  expect_valid_values("1900-01-01", {"1896-02-29", "1904-02-29"});
  EXPECT_EQ(new_strings("valid-format", "0001-01-01").front(), "0004-02-29");
  const Texts times = new_values("unix-time", "[1750000000000, 17, 1750000000.5]");
  EXPECT_EQ(times.size(), 7U);
  EXPECT_EQ(times.front(), "1709208000000");
}

TEST(Formats, ATimestampChangesInOneRespect) {
  expect_valid_values("2021-05-06T07:08:09.123Z",
                      {"2021-05-06T07:08:09Z", "2021-05-06T07:08:09.123+05:30", "2020-02-29T07:08:09.123Z"});
  expect_valid_values("2021-05-06 07:08", {"2021-05-06 00:00", "2021-12-31 23:59"});
}

TEST(Formats, ARealHostKeepsItsPortAndItsMailbox) {
  expect_valid_values("https://api.corp.io/v1", {"https://api.corp.io", "https://api.corp.io:443/v1",
                                                 "https://example.com:8443/v1", "https://user:word@example.com/v1"});
  expect_valid_values("ada@corp.io", {"ada+tag@corp.io", "a@example.com"});
}

TEST(Formats, AStrayPercentSignLeavesTheStepsOfAPathAsTheyAre) {
  EXPECT_EQ(std::ranges::count(new_strings("near-format", "git://corp.io/ada/tea"), "git://corp.io/ada/tea b%"), 1);
  EXPECT_EQ(std::ranges::count(new_strings("near-format", "git://corp.io"), "git://corp.io/a b%"), 1);
}

TEST(InnerJson, ChangesOneValueAndStaysAString) {
  EXPECT_EQ(
      new_strings("inner-json,string-parts", R"({"n": 4})"),
      (Texts{R"({"n": 0})", "{}", R"({"n": null})", "null", R"({"n": -1})", R"({"n": "a string"})", R"("a string")"}));
  EXPECT_EQ(new_strings("inner-json", "{name}"), Texts());
}

TEST(StringParts, UsesTheStringsOwnSeparator) {
  EXPECT_EQ(new_strings("formats", "x:y:z"),
            (Texts{"x", "x:y", "x:y:z\\", "X:Y:Z", "x::z", "x:y:z:", "x:y:z:z", "y:z"}));
  EXPECT_EQ(new_strings("formats", "été"), (Texts{"é", "été\\", "éTé"}));
}

TEST(StringParts, AddsOnlyASpaceToACommand) {
  EXPECT_EQ(new_values("formats", R"({"run": "tidy out", "scripts": {"x": "wipe all"}, "a": "rm -r a/b"})"),
            (Texts{"tidy out ", "wipe all ", "rm -r a/b "}));
}

TEST(Formats, AnyDamagedExampleGivesOnlyHarmlessStrings) {
  constexpr std::string_view marks = ".:/\\@-+=[]#% 0aT";
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text(formats::table()[random.below(formats::table().size())].example);
    text.replace(random.below(text.size()), random.below(12), random.below(3), marks[random.below(marks.size())]);
    for (const std::string& value : new_strings("formats", text))
      ASSERT_TRUE(value != text && is_harmless("", text, value)) << text << " became " << value;
  }
}

}  // namespace
}  // namespace jostle::mutate
