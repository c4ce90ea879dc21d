#include "json/relaxed.hpp"

#include <gtest/gtest.h>

#include "jostle/error.hpp"
#include "json/parse.hpp"

namespace jostle::json {
namespace {

std::string relaxed_error(const std::string& text) {
  try {
    parse_relaxed(text, "f");
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(Relaxed, CommentsAndTrailingCommasBecomeSpaces) {
  EXPECT_EQ(strict_form("[1, // a\r\n2,/* b\n*/]//"), "[1,     \r\n2     \n  ]  ");
  EXPECT_EQ(strict_form(R"({"a":{"b":[],},})"), R"({"a":{"b":[] } })");
  EXPECT_EQ(strict_form("/*/ \" */1/***/"), "        1     ");
  EXPECT_EQ(strict_form("// a\r1"), "    \r1");
}

TEST(Relaxed, OnlyACommaAfterAValueIsTrailing) {
  EXPECT_EQ(strict_form("[1/*,*/,/*]*/]"), "[1           ]");
  for (const char* text : {",]", "[,]", "[1,,]", R"({"a":,})", R"([","])", R"(["a\",])", R"(["a\)"})
    EXPECT_EQ(strict_form(text), text);
  EXPECT_EQ(strict_form("[/**/,]"), "[    ,]");
}

TEST(Relaxed, StringsAreLeftAlone) {
  const std::string text = R"({"a//b":"/* \" ,] # \\","c":"*/"})";
  EXPECT_EQ(strict_form(text), text);
  EXPECT_FALSE(parse_relaxed(text, "f").written);
}

TEST(Relaxed, TheTextIsKeptWithoutItsByteOrderMark) {
  const RelaxedDocument parsed = parse_relaxed("\xEF\xBB\xBF/**/[1,]", "f");
  EXPECT_EQ(parsed.written, "/**/[1,]");
  EXPECT_EQ(parsed.document.source(), "    [1 ]");
  EXPECT_THROW(parse("/**/[1]", "f"), Error);
}

TEST(Relaxed, ErrorsNameTheirCauseAndThePlaceInTheUsersText) {
  EXPECT_EQ(relaxed_error("[1,\n /* a ]"), "f:2:2: the comment is never closed, near: /* a ]");
  EXPECT_EQ(relaxed_error("[1] /*/"), "f:1:5: the comment is never closed, near: [1] /*/");
  EXPECT_EQ(relaxed_error("# a\n1"), "f:1:1: a comment starts with // or /*, not #, near: # a");
  EXPECT_EQ(relaxed_error("/*é*/[,]"), "f:1:7: expected a value, near: /*é*/[,]");
  EXPECT_EQ(relaxed_error("[1,,]"), "f:1:4: expected a value, near: [1,,]");
  EXPECT_EQ(relaxed_error("[1/**/2]"), "f:1:7: expected ',' or ']', near: [1/**/2]");
  EXPECT_EQ(relaxed_error("// a\n"), "f:1:1: there are only comments, and no document, near: // a");
}

TEST(Relaxed, EveryCutOfATextIsRefusedWithAPlace) {
  const std::string text = "{/* a */\"b\\\"//\":[1,// c\n],}";
  for (std::size_t size = 0; size < text.size(); ++size)
    EXPECT_TRUE(relaxed_error(text.substr(0, size)).starts_with("f:")) << size;
  EXPECT_EQ(relaxed_error(text), "no error");
}

TEST(Relaxed, AnEditIsCarriedOverOnlyIfAllCommentsStay) {
  const std::string_view written = "[1,/*a*/2,]";
  EXPECT_EQ(with_same_edit(written, "[1.0,     2 ]"), "[1.0,/*a*/2,]");
  EXPECT_EQ(with_same_edit(written, "[1,     2 ]"), written);
  EXPECT_EQ(with_same_edit(written, "[1 ]"), std::nullopt);
  EXPECT_EQ(with_same_edit(written, "[1,      ]"), std::nullopt);
  EXPECT_EQ(with_same_edit(written, "[\"1,     2 ]"), std::nullopt);
}

}  // namespace
}  // namespace jostle::json
