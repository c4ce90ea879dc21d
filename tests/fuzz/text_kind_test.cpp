#include "fuzz/text_kind.hpp"

#include <gtest/gtest.h>

#include <map>

namespace jostle::fuzzing {
namespace {

using namespace std::string_view_literals;

TEST(TextKind, IsWhatReleasedIdsHash) {
  const std::map<std::string_view, std::string_view> released{
      {"null"sv, "generated 0"},
      {"[true]"sv, "generated 1"},
      {"{\"a\":1}"sv, "generated 2"},
      {"\"\""sv, "generated 3"},
      {"[]"sv, "generated 5"},
      {"{}"sv, "generated 6"},
      {" "sv, "empty file: there is no document"},
      {"\xFF\xFE[\0"sv, "the text is UTF-"},
      {"\0\0\0["sv, "the text is UTF-"},
      {"\xFF"sv, "invalid UTF-"},
      {"\xEF\xBB\xBF[]"sv, "byte order mark"},
      {"["sv, "the text ends before the document does"},
      {"//"sv, "comment; JSON has none"},
      {"'a'"sv, "single quotes; JSON strings take double quotes"},
      {"\xE2\x80\x9C"sv, "curly quotes; JSON strings take straight ones"},
      {"\xC2\xA0"sv, "no-break space; JSON allows only space, tab, CR and LF between tokens"},
      {"NaN"sv, "NaN is not a JSON number"},
      {"Infinity"sv, "Infinity is not a JSON number"},
      {"+1"sv, "a number cannot start with "},
      {".5"sv, "a number needs a digit before its point"},
      {"01"sv, "leading zero in a number"},
      {"1."sv, "a number needs a digit after its sign, point or exponent"},
      {"True"sv, "Python literal; JSON has true, false and null"},
      {"x"sv, "expected a value"},
      {"\"a"sv, "the text ends inside a string"},
      {"\"\n\""sv, "line break inside a string; close the string or write "},
      {"\"\t\""sv, "raw control character in a string; escape it"},
      {"\"\\q\""sv, "invalid escape; a backslash itself is written "},
      {"\"\\ud800\""sv, "unpaired surrogate"},
      {"{a"sv, "expected a member"},
      {"{\"a\"1"sv, "expected "},
      {"[1 2]"sv, "expected "},
      {"{\"a\":1 2"sv, "expected "},
      {"[1,]"sv, "trailing comma"},
      {"1 2"sv, "several documents, where one is expected"},
      {"1 x"sv, "text after the document"},
      {"{\"a\":1,\"a\":2}"sv, "duplicate member "},
  };
  for (const auto& [text, kind] : released) EXPECT_EQ(kind_of_text(std::string(text)), kind) << text;
  EXPECT_EQ(kind_of_text(std::string(2000, '[')), "nested deeper than the limit of ");
}

}  // namespace
}  // namespace jostle::fuzzing
