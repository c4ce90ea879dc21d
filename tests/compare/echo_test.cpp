#include "compare/echo.hpp"

#include <gmock/gmock.h>

#include "base/words.hpp"

namespace jostle::compare {
namespace {

using enum Alteration;

Comparison as_text() { return Comparison({.output = OutputKind::text}); }

bool repeats(const std::string& scalar, std::string_view output) {
  return Echoes(scalar, output, as_text()).is_repeated(json::root);
}

struct Echoed {
  std::string sent;
  std::string got;
  Alteration alteration = none;
};

/// For a program that prints the value in place of each @ of its layout.
void expect_alterations(const std::string& usual, const std::string& layout, const Comparison& comparison,
                        const std::vector<Echoed>& cases) {
  const Echoes echoes(usual, replaced(layout, "@", usual), comparison);
  for (const auto& [sent, got, alteration] : cases) {
    const auto mistake = echoes.mistake_in(echoes.change_in(sent).value(), replaced(layout, "@", got));
    EXPECT_EQ(detail_of(mistake ? mistake->alteration : none), detail_of(alteration))
        << sent << " as " << got << " in " << layout;
  }
}

void expect_everywhere(const std::string& usual, const std::vector<Echoed>& cases) {
  expect_alterations(usual, R"({"a": {"b": [@]}, "n": 12})", Comparison({}), cases);
  expect_alterations(usual, "Order 12\n  item: @, in stock\n", as_text(), cases);
}

TEST(Echoes, ASignThatIsLostUnderAnotherNameIsDeliberate) {
  const auto is_altered = [](const std::string& layout) {
    const Echoes echoes(R"({"xOffset":42})", replaced(layout, "@", "42"));
    return echoes.mistake_in(echoes.change_in(R"({"xOffset":-99})").value(), replaced(layout, "@", "99")).has_value();
  };
  EXPECT_FALSE(is_altered(R"({"dist":@})"));
  EXPECT_FALSE(is_altered(R"({"dists":[@]})"));
  EXPECT_TRUE(is_altered(R"({"saved":{"x_offset":@}})"));
  EXPECT_TRUE(is_altered("[@]"));
}

TEST(Echoes, SeeWhatABackslashDoesToALaterString) {
  const Echoes echoes(R"({"a":"disk","b":"wide gamut"})", R"(["disk","wide gamut"])");
  const auto alteration = [&](const std::string& sent, const std::string& other) {
    const ChangedValue change = echoes.change_in(replaced(R"({"a":@,"b":"wide gamut"})", "@", sent)).value();
    const std::string output = replaced(replaced("[@,#]", "@", sent), "#", other);
    const auto mistake = echoes.mistake_in(change, output);
    EXPECT_EQ(echoes.difference_in(change, output).has_value(), mistake.has_value());
    return mistake ? mistake->alteration : none;
  };
  EXPECT_EQ(alteration(R"("c\\")", R"("widegamut")"), damages_another);
  for (const char* deliberate : {R"("wide gamut")", R"("wide")", R"("unknown")", R"("")", "null"})
    EXPECT_EQ(alteration(R"("c\\")", deliberate), none) << deliberate;
  EXPECT_EQ(alteration(R"("compact")", R"("widegamut")"), none);
}

TEST(Echoes, KnowAValueInAnySpelling) {
  for (const char* output : {"1200", "1.2e3", "at 1200.00 each", "$1,200", "<n>1200</n>", "1200kg"}) {
    EXPECT_TRUE(repeats("12e2", output)) << output;
  }
  EXPECT_TRUE(repeats("0.1", "0.10000000000000001"));
  for (const char* output : {"é \"&", R"(\u00e9 \"\u0026)", R"(\\u00e9 \\\"&)", R"(\xe9 "&)", R"(\303\251 "&)",
                             "&#233; &quot;&amp;", "%C3%A9+%22%26", R"(a,"é ""&",b)"}) {
    EXPECT_TRUE(repeats(R"("é \"&")", output)) << output;
  }
}

TEST(Echoes, DoNotTakeAPartOfAWordOrNumberForTheValue) {
  for (const char* output : {"13", "3.5", "0.3", "-3", "v3", "3e2", ""}) EXPECT_FALSE(repeats("3", output)) << output;
  EXPECT_FALSE(repeats(R"("Ann")", "Anna, JoAnn"));
  EXPECT_FALSE(repeats(R"("")", "\n\n"));
  EXPECT_TRUE(Echoes("{", "{").empty());
}

TEST(Echoes, FindStringsThatStartAlike) {
  const Echoes echoes(R"(["a", "a b", "a b c", "a b b", "a c", "b c d"])", "a b c d", as_text());
  std::string found;
  for (json::TokenId id = 1; id <= 6; ++id) found += echoes.is_repeated(id) ? '1' : '0';
  EXPECT_EQ(found, "111001");
}

TEST(Echoes, SeeOnlyAChangeOfOneRepeatedScalarThatKeepsItsType) {
  const Echoes echoes(R"({"a":12,"b":"x","c":7})", R"([12,"x"])");
  EXPECT_EQ(echoes.change_in(R"({"a":127,"b":"x","c":7})").value().sent.text, "127");
  EXPECT_EQ(echoes.change_in(R"({"a":1,"b":"x","c":7})").value().sent.text, "1");
  EXPECT_EQ(echoes.change_in(R"({"a":12,"b":"x\n","c":7})").value().sent.text, "x\n");
  for (const char* input : {R"({"a":12,"b":"x","c":7})", R"({"a":12.0,"b":"x","c":7})", R"({"a":12,"b":"x","c":8})",
                            R"({"a":"12","b":"x","c":7})", R"({"a":13,"b":"y","c":7})", R"({"a":012,"b":"x","c":7})",
                            R"({"a":12,"b":"x","d":"y","c":7})", R"({"A":12,"b":"x","c":7})", R"({"a":12)", ""}) {
    EXPECT_FALSE(echoes.change_in(input)) << input;
  }
}

TEST(Echoes, NameWhatWasDoneToANumber) {
  expect_everywhere("3", {{"9007199254740993", "9007199254740992", rounded},
                          {"9223372036854775807", "9223372036854776000", rounded},
                          {"18446744073709551615", "1.8446744073709552e+19", rounded},
                          {"9007199254740993", "9.007199254741E+15", rounded},
                          {"2147483647", "2.1474836e9", rounded},
                          {"-0.1", "-0.10000000149011612", rounded},
                          {"0.5", "0", truncated},
                          {"128", "-128", wrapped},
                          {"65536", "0", wrapped},
                          {"-2147483649", "2147483647", wrapped},
                          {"-99", "18446744073709551517", wrapped},
                          {"-99", "99", wrapped},
                          {"4294967296", "-2147483648", wrapped},
                          {"9223372036854775808", "null", dropped}});
}

TEST(Echoes, LeaveLimitsDefaultsAndRoundedDecimalsAlone) {
  expect_everywhere("3", {{"65535", "255"},
                          {"-32768", "0"},
                          {"-1", "65535"},
                          {"9007199254740993", "1"},
                          {"9007199254740993", "9007199254740991"},
                          {"9223372036854775808", "9223372036854775807"},
                          {"-9223372036854775809", "-9223372036854775808"},
                          {"-2147483649", "-2147483648"},
                          {"-3", "3"},
                          {"-0.1", "0"},
                          {"0.5", "1"},
                          {"0", "null"},
                          {"5e-324", "0"},
                          {"1e-400", "0"},
                          {"1e400", "null"},
                          {"1e400", "1.7976931348623157e308"},
                          {"-0.1", "-0.10000000000000001"},
                          {"0.1234567890123456789", "0.12345678901234568"},
                          {"0.1234567890123456789", "0.12345679"}});
  expect_alterations(
      "3", "total @", as_text(),
      {{"-99", "(99)"}, {"-99", "-$99"}, {"2147483648", "2,147,483,648"}, {"2147483647", "2.14748e+09"}});
}

TEST(Echoes, NameWhatWasDoneToAString) {
  expect_everywhere(R"("Ann")", {{R"("aaaaaaaaaaaa")", R"("aaaaaaaa")", cut},
                                 {R"("Жук 漢字")", R"("Жук 漢")", cut},
                                 {R"("Жук 漢字")", R"("Жук \ufffd")", cut},
                                 {R"("a\u0000b")", R"("a")", cut_at_nul},
                                 {R"("é")", R"("Ã©")", garbled},
                                 {R"("é")", R"("\u251c\u2310")", garbled},
                                 {R"("Жук 漢字")", R"("??? ??")", garbled},
                                 {R"("😀")", R"("\ufffd\ufffd")", garbled},
                                 {R"("😀")", R"("")", garbled},
                                 {R"("İß")", R"("ß")", garbled},
                                 {R"("%s %d 100%")", R"("(null) 7 100")", formatted},
                                 {R"("{0} {a} {")", R"("x {a} {")", formatted},
                                 {R"("a string")", R"("")", dropped}});
  expect_alterations(R"("Ann")", "[@]", Comparison({}), {{R"("a\\b\\")", R"("a\b\\")", unescaped}});
}

TEST(Echoes, LeaveDeliberateChangesOfAStringAlone) {
  expect_everywhere(R"("Ann")", {{R"("Ann\n")", R"("Ann")"},
                                 {R"(" ")", R"("")"},
                                 {R"("")", R"("unknown")"},
                                 {R"("İß")", R"("İSS")"},
                                 {R"("İß")", R"("i\u0307ß")"},
                                 {R"("é")", R"("É")"},
                                 {R"("é")", R"("e")"},
                                 {R"("ё")", R"("е\u0308")"},
                                 {R"("aaaaaaaaaaaa")", R"("aaaaaaaa...")"},
                                 {R"("Жук 漢字")", R"("Жук…")"},
                                 {R"("Жук 漢字")", R"("Жук")"},
                                 {R"("Жук 漢字")", R"("漢字")"},
                                 {R"("a\u0000b")", R"("ab")"},
                                 {R"("a\\b\\")", R"("a\\b")"},
                                 {R"("%s %d 100%")", R"("s-d-100")"},
                                 {R"("%s %d 100%")", R"("%25s%20%25d%20100%25")"}});
}

TEST(Echoes, FindAValueAmongOtherTextThatChanges) {
  const Echoes echoes(R"("Ann")", "#1 Hello, Ann (3 letters)\n", as_text());
  const auto mistake = echoes.mistake_in(echoes.change_in(R"("é")").value(), "#2 Hello, Ã© (2 letters)\n").value();
  EXPECT_EQ(mistake.mismatch.place, "line 1");
  EXPECT_EQ(mistake.mismatch.after, R"("Ã©")");
}

TEST(Echoes, FindARoundedNumberInAnOutputThatHasGrown) {
  const Echoes echoes("3", R"({"n":3})");
  const ChangedValue change = echoes.change_in("9007199254740993").value();
  EXPECT_EQ(echoes.mistake_in(change, R"({"bulk":true,"n":9007199254740992})").value().alteration, rounded);
  EXPECT_FALSE(echoes.mistake_in(change, R"({"total":9007199254740992,"bulk":true})"));
}

TEST(Echoes, ExcuseAValueThatIsWholeElsewhereOrWhoseRecordIsGone) {
  const Echoes echoes(R"("Ann")", R"([{"name":"Ann","n":1},"Ann","x"])");
  const ChangedValue change = echoes.change_in(R"("a b")").value();
  EXPECT_FALSE(echoes.mistake_in(change, R"([{"name":"","n":1},"a%20b","x"])"));
  EXPECT_FALSE(echoes.mistake_in(change, R"(["x"])"));
  EXPECT_EQ(echoes.mistake_in(change, R"([{"n":1},"Ann","x"])").value().alteration, dropped);
}

TEST(AlterationBetween, CountsAllThatADoubleDoesAsOneKind) {
  const std::vector<Echoed> pairs{{"9007199254740993", "9007199254740992", rounded},
                                  {"-9223372036854775809", "-9223372036854775808", rounded},
                                  {"1e400", "1.7976931348623157e+308", rounded},
                                  {"-1e400", "null", rounded},
                                  {"1e400", R"("Infinity")", rounded},
                                  {"1e-400", "0", rounded},
                                  {"0.1234567890123456789012", "0.12345678901234568", rounded},
                                  {"256", "0", wrapped},
                                  {"0.5", "0", truncated},
                                  {R"("é")", R"("?")", garbled},
                                  {R"("a\u0000b")", R"("a")", cut_at_nul},
                                  {"1.0", "1"},
                                  {"1", "2"},
                                  {"1e400", "-1e400"},
                                  {"1", R"("1")"},
                                  {"true", "null"},
                                  {R"("a")", R"("A")"},
                                  {"[1]", "[2]"},
                                  {"", R"("cut off...)"}};
  for (const auto& [one, other, alteration] : pairs) {
    EXPECT_EQ(alteration_between(one, other), detail_of(alteration)) << one << " and " << other;
    EXPECT_EQ(alteration_between(other, one), detail_of(alteration)) << other << " and " << one;
  }
}

}  // namespace
}  // namespace jostle::compare
