#include "compare/echo/escapes.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include "base/letters.hpp"
#include "base/utf8.hpp"
#include "json/string.hpp"

namespace jostle::compare {
namespace {

using namespace std::string_view_literals;

struct FixedEscape {
  std::string_view spelling;
  std::string_view meaning;
};

/// An escape that gives a character, or a byte, by its number.
struct NumericEscape {
  std::string_view opening;
  int base;
  std::size_t digits;  ///< The most, if it has a closing.
  std::string_view closing;
  bool is_byte = false;
};

// clang-format off
constexpr auto fixed_backslashes = std::to_array<FixedEscape>({
    {"\\0", "\0"sv}, {"\\a", "\a"}, {"\\e", "\x1B"}, {"\\v", "\v"}});
constexpr auto numeric_backslashes = std::to_array<NumericEscape>({
    {"\\u{", 16, 6, "}"}, {"\\x{", 16, 6, "}"}, {"\\U", 16, 8, ""}, {"\\x", 16, 2, "", true}, {"\\", 8, 3, "", true}});
constexpr auto fixed_entities = std::to_array<FixedEscape>({
    {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"}});
constexpr auto numeric_entities = std::to_array<NumericEscape>({
    {"&#x", 16, 6, ";"}, {"&#X", 16, 6, ";"}, {"&#", 10, 7, ";"}});
constexpr auto numeric_percents = std::to_array<NumericEscape>({{"%", 16, 2, "", true}});
constexpr auto fixed_pluses = std::to_array<FixedEscape>({{"+", " "}});
constexpr auto fixed_quotes = std::to_array<FixedEscape>({
    {R"('\'')", "'"}, {R"('"'"')", "'"}, {"''", "'"}, {R"("")", "\""}});
// clang-format on

/// Appends the meaning of an escape at this offset, and returns its size. Returns 0 if there is none.
using ReadEscape = std::size_t(std::string_view text, std::size_t at, std::string& out);

std::size_t read_other_backslash(std::string_view text, std::size_t at, std::string& out) {
  if (const auto [code, size] = json::decode_escape(text.substr(at)); size > 0) {
    append_utf8(out, code);
    return size;
  }
  if (at + 1 == text.size()) return 0;
  out += text[at + 1];
  return 2;
}

std::size_t read_digit_group(std::string_view text, std::size_t at, std::string& /*out*/) {
  const auto has_digit = [text](std::size_t index) { return index < text.size() && is_digit(text[index]); };
  return has_digit(at - 1) && has_digit(at + 1) && has_digit(at + 2) && has_digit(at + 3) && !has_digit(at + 4) ? 1 : 0;
}

struct EscapeSyntax {
  std::string_view first_bytes;
  std::span<const NumericEscape> numeric;
  std::span<const FixedEscape> fixed;
  ReadEscape* other = nullptr;
};

/// In the order of Escapes.
constexpr auto escape_syntaxes = std::to_array<EscapeSyntax>({
    {""},
    {"\\", numeric_backslashes, fixed_backslashes, read_other_backslash},
    {"&", numeric_entities, fixed_entities},
    {"%", numeric_percents},
    {"+", {}, fixed_pluses},
    {"'\"", {}, fixed_quotes},
    {",_' ", {}, {}, read_digit_group},
});

std::size_t read_numeric(const NumericEscape& escape, std::string_view text, std::string& out) {
  if (!text.starts_with(escape.opening) || text.size() == escape.opening.size()) return 0;
  const std::string_view digits = text.substr(escape.opening.size(), escape.digits);
  std::uint32_t code = 0;
  const char* const first = &digits.front();
  const auto count =
      static_cast<std::size_t>(std::from_chars(first, first + digits.size(), code, escape.base).ptr - first);
  const std::size_t end = escape.opening.size() + count;
  const bool is_complete =
      escape.closing.empty() ? count == escape.digits : text.substr(end).starts_with(escape.closing);
  if (count == 0 || !is_complete || code > 0x10FFFF) return 0;
  if (escape.is_byte) {
    out += static_cast<char>(code);
  } else {
    append_utf8(out, code);
  }
  return end + escape.closing.size();
}

std::size_t read_escape(const EscapeSyntax& syntax, std::string_view text, std::size_t at, std::string& out) {
  for (const NumericEscape& escape : syntax.numeric) {
    if (const std::size_t size = read_numeric(escape, text.substr(at), out)) return size;
  }
  for (const auto& [spelling, meaning] : syntax.fixed) {
    if (!text.substr(at).starts_with(spelling)) continue;
    out += meaning;
    return spelling.size();
  }
  return syntax.other != nullptr ? syntax.other(text, at, out) : 0;
}

/// `\xe9` is a byte of UTF-8 to some languages, and a character to others.
std::string with_stray_bytes_as_latin1(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto [code, size] = decode_utf8(text);
    append_utf8(out, size > 0 ? code : static_cast<unsigned char>(text[0]));
    text.remove_prefix(std::max(size, 1U));
  }
  return out;
}

}  // namespace

bool may_have(std::string_view text, Escapes escapes) {
  return std::ranges::any_of(escape_syntaxes.at(static_cast<std::size_t>(escapes)).first_bytes,
                             [text](char byte) { return text.find(byte) != std::string_view::npos; });
}

std::string decoded(std::string_view text, Escapes escapes) {
  if (!may_have(text, escapes)) return std::string(text);
  const EscapeSyntax& syntax = escape_syntaxes.at(static_cast<std::size_t>(escapes));
  std::string out;
  for (std::size_t at = 0; at < text.size();) {
    const bool may_start = std::ranges::find(syntax.first_bytes, text[at]) != syntax.first_bytes.end();
    const std::size_t size = may_start ? read_escape(syntax, text, at, out) : 0;
    if (size == 0) out += text[at];
    at += std::max<std::size_t>(size, 1);
  }
  const bool has_bytes = escapes == Escapes::backslashes && text.find("\\x") != std::string_view::npos;
  return has_bytes ? with_stray_bytes_as_latin1(out) : out;
}

}  // namespace jostle::compare
