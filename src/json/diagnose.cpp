#include "json/diagnose.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/utf8.hpp"

namespace jostle::json {
namespace {

constexpr std::string_view spaces = " \t\r\n";
constexpr auto npos = std::string_view::npos;

std::optional<Mistake> wrong_encoding(std::string_view source) {
  using namespace std::string_view_literals;
  if (source.starts_with("\xFF\xFE\0\0"sv) || source.starts_with("\0\0"sv) ||
      source.substr(0, 4).ends_with("\0\0\0"sv)) {
    return Mistake::utf32;
  }
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF") || source.substr(0, 2).find('\0') != npos) {
    return Mistake::utf16;
  }
  return std::nullopt;
}

/// Mistakes that look the same wherever a token was expected.
std::optional<Mistake> foreign_token(std::string_view rest) {
  if (rest.empty()) return Mistake::early_end;
  if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#')) return Mistake::comment;
  if (rest.starts_with('\'')) return Mistake::single_quotes;
  if (rest.starts_with("\u201C") || rest.starts_with("\u201D")) return Mistake::curly_quotes;
  if (rest.starts_with(byte_order_mark)) return Mistake::byte_order_mark;
  if (rest.starts_with("\u00A0")) return Mistake::no_break_space;
  if (decode_utf8(rest).size == 0) return Mistake::bad_utf8;
  return std::nullopt;
}

Mistake bad_value(std::string_view rest) {
  if (rest.starts_with("NaN") || rest.starts_with("nan")) return Mistake::nan;
  if (rest.starts_with("Infinity")) return Mistake::infinity;
  if (rest.starts_with('+')) return Mistake::plus_sign;
  if (rest.starts_with('.')) return Mistake::leading_point;
  if (rest.starts_with("True") || rest.starts_with("False") || rest.starts_with("None")) {
    return Mistake::python_literal;
  }
  return Mistake::no_value;
}

Mistake bad_number(std::string_view rest) {
  if (rest.starts_with('-')) rest.remove_prefix(1);
  if (rest.starts_with('I') || rest.starts_with('N') || rest.starts_with('.')) return bad_value(rest);
  if (rest.size() > 1 && rest[0] == '0' && rest[1] >= '0' && rest[1] <= '9') return Mistake::leading_zero;
  return Mistake::no_digit;
}

Mistake bad_string_byte(std::string_view rest) {
  if (rest.empty()) return Mistake::open_string;
  if (rest[0] == '\n' || rest[0] == '\r') return Mistake::line_break;
  if (static_cast<unsigned char>(rest[0]) < 0x20) return Mistake::control_character;
  return Mistake::bad_utf8;
}

std::string_view quoted_at(std::string_view rest) {
  std::size_t end = 1;
  while (rest[end] != '"') end += rest[end] == '\\' ? 2 : 1;
  return rest.substr(0, end + 1);
}

Mistake bad_structure(std::string_view rest, Stumble stumble) {
  if (const auto mistake = foreign_token(rest)) return *mistake;
  switch (stumble) {
    case Stumble::key: return Mistake::no_name;
    case Stumble::colon: return Mistake::no_colon;
    case Stumble::array_separator: return Mistake::open_array;
    case Stumble::object_separator: return Mistake::open_object;
    case Stumble::end:
      return std::string_view("{[\"-0123456789tfn").find(rest[0]) != npos ? Mistake::second_document
                                                                          : Mistake::trailing_text;
    default: return bad_value(rest);
  }
}

Mistake mistake_at(std::string_view rest, Stumble stumble) {
  switch (stumble) {
    case Stumble::number: return bad_number(rest);
    case Stumble::string_byte: return bad_string_byte(rest);
    case Stumble::escape: return Mistake::bad_escape;
    case Stumble::surrogate: return Mistake::unpaired_surrogate;
    case Stumble::duplicate: return Mistake::duplicate_member;
    case Stumble::depth: return Mistake::too_deep;
    case Stumble::size: return Mistake::too_large;
    default: return bad_structure(rest, stumble);
  }
}

std::string wording_of(Mistake mistake, std::string_view rest, const ParseOptions& options) {
  switch (mistake) {
    case Mistake::empty: return "empty file: there is no document";
    case Mistake::utf16: return "the text is UTF-16; save it as UTF-8";
    case Mistake::utf32: return "the text is UTF-32; save it as UTF-8";
    case Mistake::bad_utf8: return "invalid UTF-8; save the text as UTF-8";
    case Mistake::byte_order_mark: return "byte order mark";
    case Mistake::early_end: return "the text ends before the document does";
    case Mistake::comment: return "comment; JSON has none";
    case Mistake::single_quotes: return "single quotes; JSON strings take double quotes";
    case Mistake::curly_quotes: return "curly quotes; JSON strings take straight ones";
    case Mistake::no_break_space: return "no-break space; JSON allows only space, tab, CR and LF between tokens";
    case Mistake::nan: return "NaN is not a JSON number";
    case Mistake::infinity: return "Infinity is not a JSON number";
    case Mistake::plus_sign: return "a number cannot start with '+'";
    case Mistake::leading_point: return "a number needs a digit before its point";
    case Mistake::leading_zero: return "leading zero in a number";
    case Mistake::no_digit: return "a number needs a digit after its sign, point or exponent";
    case Mistake::python_literal: return "Python literal; JSON has true, false and null";
    case Mistake::no_value: return "expected a value";
    case Mistake::open_string: return "the text ends inside a string";
    case Mistake::line_break: return "line break inside a string; close the string or write \\n";
    case Mistake::control_character: return "raw control character in a string; escape it";
    case Mistake::bad_escape: return "invalid escape; a backslash itself is written \\\\";
    case Mistake::unpaired_surrogate: return "unpaired surrogate";
    case Mistake::no_name: return "expected a member's name in double quotes";
    case Mistake::no_colon: return "expected ':' after the member's name";
    case Mistake::open_array: return "expected ',' or ']'";
    case Mistake::open_object: return "expected ',' or '}'";
    case Mistake::trailing_comma: return "trailing comma";
    case Mistake::second_document: return "several documents, where one is expected";
    case Mistake::trailing_text: return "text after the document";
    case Mistake::duplicate_member: return formatted("duplicate member {}", visible(excerpt(quoted_at(rest), 0, 60)));
    case Mistake::too_deep: return formatted("nested deeper than the limit of {} levels", options.max_depth);
    case Mistake::too_large: break;
  }
  return "larger than the limit of 1 GiB for one document";
}

Fault fault_of(Stumble stumble) {
  if (stumble == Stumble::depth || stumble == Stumble::size) return Fault::limit;
  return stumble == Stumble::duplicate || stumble == Stumble::surrogate ? Fault::ambiguous : Fault::syntax;
}

std::string text_near(std::string_view source, std::size_t offset) {
  // The line may be the whole of a large file.
  constexpr std::size_t reach = 4096;
  const std::size_t skipped = offset - std::min(offset, reach);
  source = source.substr(skipped, 2 * reach);
  offset -= skipped;
  const std::size_t begin = source.substr(0, offset).rfind('\n') + 1;
  const std::size_t end = std::min(source.find_first_of("\r\n", offset), source.size());
  const std::size_t indent = std::min(source.find_first_not_of(spaces, begin), offset);
  return visible(excerpt(source.substr(indent, end - indent), offset - indent, 48));
}

}  // namespace

ParseError diagnose(std::string_view source, std::size_t offset, Stumble stumble, const ParseOptions& options) {
  const auto of_whole_text = source.find_first_not_of(spaces) == npos ? Mistake::empty : wrong_encoding(source);
  if (of_whole_text) return {.cause = wording_of(*of_whole_text, source, options), .mistake = *of_whole_text};

  const std::string_view rest = source.substr(offset);
  Mistake mistake = mistake_at(rest, stumble);
  if ((stumble == Stumble::value || stumble == Stumble::key) && (rest.starts_with(']') || rest.starts_with('}'))) {
    const std::size_t previous = source.substr(0, offset).find_last_not_of(spaces);
    if (previous != npos && source[previous] == ',') {
      offset = previous;
      mistake = Mistake::trailing_comma;
    }
  }
  ParseError error{
      .fault = fault_of(stumble), .offset = offset, .cause = wording_of(mistake, rest, options), .mistake = mistake};
  error.locate_in(source);
  return error;
}

void ParseError::locate_in(std::string_view source) {
  position = position_of(source, offset);
  nearby = text_near(source, offset);
}

std::string ParseError::message(std::string_view name, std::uint64_t first_line) const {
  return formatted("{}:{}:{}: {}{}{}", visible(name), first_line - 1 + position.line, position.column, cause,
                   nearby.empty() ? "" : ", near: ", nearby);
}

}  // namespace jostle::json
