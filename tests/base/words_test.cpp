#include "base/words.hpp"

#include <gmock/gmock.h>

#include "base/shell_words.hpp"
#include "base/text.hpp"
#include "jostle/error.hpp"

namespace jostle {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Words = std::vector<std::string>;

TEST(Words, AreSplitAsAShellWould) {
  EXPECT_EQ(split_words(R"( a  'b c'"d\"\e" '' f\ g x$ )"), (Words{"a", "b cd\"\\e", "", "f g", "x$"}));
  const Words awkward{"it's", "a|b", "$HOME", "", "\\", "é"};
  EXPECT_EQ(split_words(shell_line(awkward)), awkward);
}

TEST(Words, ThatNeedAShellAreRefused) {
  for (const char* line : {"a | b", "a>b", "a && b", "a $B", "a \"${B}\"", "a `b`"}) {
    EXPECT_THAT([&] { split_words(line); }, ThrowsMessage<Error>(HasSubstr("sh -c"))) << line;
  }
  EXPECT_THAT([] { split_words("a 'b"); }, ThrowsMessage<Error>(HasSubstr("left open")));
  EXPECT_THAT([] { split_words(" "); }, ThrowsMessage<Error>(HasSubstr("expected a command")));
}

TEST(Split, KeepsEmptyParts) {
  EXPECT_EQ(split("", ","), Words{""});
  EXPECT_EQ(split("a, , b, ", ", "), (Words{"a", "", "b", ""}));
}

}  // namespace
}  // namespace jostle
