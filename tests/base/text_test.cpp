#include "base/text.hpp"

#include <gtest/gtest.h>

#include "base/quantity.hpp"
#include "jostle/error.hpp"

namespace jostle {
namespace {

TEST(Visible, NamesWhatATerminalWouldHideOrObey) {
  EXPECT_EQ(visible("a\tb\r\n\x1b[2J\u2028\xff caf\u00e9"), "a<TAB>b<CR><LF><U+001B>[2J<U+2028><0xFF> caf\u00e9");
}

TEST(Excerpt, CutsBetweenCharactersAroundTheOffset) {
  EXPECT_EQ(excerpt("short", 2, 10), "short");
  EXPECT_EQ(excerpt("0123456789abcdefghij", 10, 6), "...89abcd...");
  EXPECT_EQ(excerpt("\u00e9\u00e9\u00e9\u00e9", 0, 3), "\u00e9\u00e9...");
}

TEST(ShellWord, QuotesWhatAShellWouldRead) {
  EXPECT_EQ(shell_word("/a/b-1.json"), "/a/b-1.json");
  EXPECT_EQ(shell_word(""), "''");
  EXPECT_EQ(shell_word("it's $HOME"), R"('it'\''s $HOME')");
  EXPECT_EQ(shell_word("a\n\x1b'"), R"($'a\n\033\047')");
}

TEST(Nearest, SuggestsOnlyWhatIsClose) {
  const std::vector<std::string> known{"timeout", "jobs"};
  EXPECT_EQ(nearest("timeuot", known), "timeout");
  EXPECT_EQ(nearest("something", known), "");
}

TEST(Position, CountsCharactersFromOne) {
  const Position position = position_of("a\n\u00e9\u00e9x", 6);
  EXPECT_EQ(position.line, 2U);
  EXPECT_EQ(position.column, 3U);
}

TEST(Quantity, ReadsSizesAndRefusesAbsurdValues) {
  EXPECT_EQ(parse_size("64KiB"), 65536U);
  EXPECT_EQ(parse_size("1GB"), 1'000'000'000U);
  for (const char* text : {"", "-1", "1.5MB", "KiB", "99999999999999999999", "99999999999TB"}) {
    EXPECT_THROW(parse_size(text), Error) << text;
  }
  for (const char* text : {"0", "-1", "nan", "inf", "1e300", "2s", " 1", "1 ", "1,5", ""})
    EXPECT_THROW(parse_seconds(text), Error) << text;
  EXPECT_EQ(parse_seconds("2.5e-1"), Seconds(0.25));
}

}  // namespace
}  // namespace jostle
