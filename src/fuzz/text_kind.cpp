#include "fuzz/text_kind.hpp"

#include "json/parse.hpp"

// These texts are hashed into ids that users have accepted. Nobody reads them, and none may ever change.
namespace jostle::fuzzing {
namespace {

using json::Kind;
using json::Mistake;

std::string_view key_of(Kind kind) {
  switch (kind) {
    case Kind::null: return "generated 0";
    case Kind::boolean: return "generated 1";
    case Kind::number: return "generated 2";
    case Kind::string: return "generated 3";
    case Kind::key: return "generated 4";
    case Kind::array: return "generated 5";
    case Kind::object: break;
  }
  return "generated 6";
}

std::string_view key_of(Mistake mistake) {
  switch (mistake) {
    case Mistake::empty: return "empty file: there is no document";
    case Mistake::utf16:
    case Mistake::utf32: return "the text is UTF-";
    case Mistake::bad_utf8: return "invalid UTF-";
    case Mistake::byte_order_mark: return "byte order mark";
    case Mistake::early_end: return "the text ends before the document does";
    case Mistake::comment: return "comment; JSON has none";
    case Mistake::single_quotes: return "single quotes; JSON strings take double quotes";
    case Mistake::curly_quotes: return "curly quotes; JSON strings take straight ones";
    case Mistake::no_break_space: return "no-break space; JSON allows only space, tab, CR and LF between tokens";
    case Mistake::nan: return "NaN is not a JSON number";
    case Mistake::infinity: return "Infinity is not a JSON number";
    case Mistake::plus_sign: return "a number cannot start with ";
    case Mistake::leading_point: return "a number needs a digit before its point";
    case Mistake::leading_zero: return "leading zero in a number";
    case Mistake::no_digit: return "a number needs a digit after its sign, point or exponent";
    case Mistake::python_literal: return "Python literal; JSON has true, false and null";
    case Mistake::no_value: return "expected a value";
    case Mistake::open_string: return "the text ends inside a string";
    case Mistake::line_break: return "line break inside a string; close the string or write ";
    case Mistake::control_character: return "raw control character in a string; escape it";
    case Mistake::bad_escape: return "invalid escape; a backslash itself is written ";
    case Mistake::unpaired_surrogate: return "unpaired surrogate";
    case Mistake::no_name: return "expected a member";
    case Mistake::no_colon:
    case Mistake::open_array:
    case Mistake::open_object: return "expected ";
    case Mistake::trailing_comma: return "trailing comma";
    case Mistake::second_document: return "several documents, where one is expected";
    case Mistake::trailing_text: return "text after the document";
    case Mistake::duplicate_member: return "duplicate member ";
    case Mistake::too_deep: return "nested deeper than the limit of ";
    case Mistake::too_large: break;
  }
  return "larger than the limit of ";
}

}  // namespace

std::string_view kind_of_text(std::string text) {
  const json::Parsed parsed = json::try_parse(std::move(text));
  return parsed.document ? key_of(parsed.document->kind(parsed.document->size() - 1)) : key_of(parsed.error.mistake);
}

}  // namespace jostle::fuzzing
