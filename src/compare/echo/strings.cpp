#include "compare/echo/strings.hpp"

#include <algorithm>
#include <array>

#include "base/letters.hpp"
#include "base/prefix.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"
#include "compare/echo/escapes.hpp"

namespace jostle::compare {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

enum class ByteClass : std::uint8_t { other, digit, letter };

ByteClass class_of_byte(char byte) {
  if (is_digit(byte)) return ByteClass::digit;
  return is_letter(byte) || static_cast<unsigned char>(byte) >= 0x80 ? ByteClass::letter : ByteClass::other;
}

/// Without white space, and with U+FFFD for each byte that is not UTF-8.
std::u32string printed_characters(std::string_view text) {
  std::u32string codes;
  while (!text.empty()) {
    const auto [code, size] = decode_utf8(text);
    if (size == 0 || !trimmed(text.substr(0, 1)).empty()) codes += size == 0 ? replacement_character : code;
    text.remove_prefix(std::max(size, 1U));
  }
  return codes;
}

std::u32string up_to(char32_t highest, std::u32string codes) {
  std::erase_if(codes, [highest](char32_t code) { return code > highest; });
  return codes;
}

std::string letters_and_digits(std::string text) {
  std::erase_if(text, [](char byte) { return class_of_byte(byte) == ByteClass::other; });
  return text;
}

/// Whether it comes of decomposing a letter, which gives as many characters as a wrong encoding would.
bool is_part_of_letter(char32_t code) { return (code >= 0x300 && code < 0x370) || (code >= 0x1100 && code < 0x1200); }

bool is_garbled(std::string_view sent_text, std::string_view got_text) {
  const std::u32string sent = printed_characters(sent_text);
  const std::u32string got = printed_characters(got_text);
  std::u32string sent_ascii = up_to(0x7F, sent);
  if (sent_ascii == sent || got == sent) return false;
  if (got == sent_ascii || got == up_to(0xFF, sent) || got == up_to(0xFFFF, sent)) return true;

  std::u32string got_ascii = up_to(0x7F, got);
  const auto foreign = std::ssize(got) - std::ssize(got_ascii);
  const bool has_more_marks = std::erase(got_ascii, U'?') > std::erase(sent_ascii, U'?');
  if (got_ascii != sent_ascii) return false;
  if (has_more_marks) return true;
  if (std::ranges::count(got, replacement_character) > std::ranges::count(sent, replacement_character)) return true;
  // Read in any encoding of one byte, each byte of UTF-8 becomes a character.
  const auto bytes = std::ranges::count_if(sent_text, [](unsigned char byte) { return byte >= 0x80; });
  return foreign == bytes && std::ranges::none_of(got, is_part_of_letter);
}

/// Whether `rest` is what stays of a character that was cut in two: some bytes, half a surrogate pair or U+FFFD.
bool is_broken_character(std::string_view rest) {
  const std::u32string codes = printed_characters(rest);
  return !codes.empty() && codes.size() <= 3 && codes.find_first_not_of(replacement_character) == std::u32string::npos;
}

/// For a string of which only the first `kept` bytes came back.
Alteration kind_of_cut(std::string_view usual, std::string_view sent, std::size_t kept) {
  if (sent[kept] == '\0') return Alteration::cut_at_nul;
  // Taking the first word, the date of a time or an initial is deliberate.
  const bool is_in_word = is_inside_word(sent, kept) && class_of_byte(sent[kept - 1]) == class_of_byte(sent[kept]);
  return is_in_word && kept >= std::max<std::size_t>(usual.size(), 4) ? Alteration::cut : Alteration::none;
}

bool is_unescaped(std::string_view sent, std::string_view got) {
  if (sent.find('\\') == std::string_view::npos || sent.starts_with(got)) return false;
  return trimmed(got, "\\") == trimmed(decoded(sent, Escapes::backslashes), "\\") ||
         got == replaced(std::string(sent), "\\", "");
}

/// Whether the directives are gone with their letters, and the text after them has stayed.
bool is_formatted(const std::string& sent, const std::string& got) {
  constexpr auto directives = std::to_array<std::string_view>({"%s", "%d", "{0}"});
  std::size_t after = 0;
  for (const std::string_view directive : directives) {
    const std::size_t at = sent.rfind(directive);
    if (at == std::string::npos) continue;
    if (got.find(directive) != std::string::npos) return false;
    after = std::max(after, at + directive.size());
  }
  const std::string_view tail = trimmed(std::string_view(sent).substr(after), " %{");
  return after > 0 && !tail.empty() && got.find(tail) != std::string::npos && !sent.ends_with(got) &&
         letters_and_digits(got) != letters_and_digits(sent);
}

Alteration kind_of_loss(std::string_view sent) {
  if (std::ranges::any_of(sent, [](unsigned char byte) { return byte < ' '; })) return Alteration::none;
  // What loses each such character leaves nothing of a string that has no others.
  return up_to(0x7F, printed_characters(sent)).empty() ? Alteration::garbled : Alteration::dropped;
}

}  // namespace

bool is_inside_word(std::string_view text, std::size_t offset) {
  return offset > 0 && offset < text.size() && class_of_byte(text[offset - 1]) != ByteClass::other &&
         class_of_byte(text[offset]) != ByteClass::other;
}

bool is_no_value(std::string_view text) {
  return trimmed(text).empty() || among(lower_case(trimmed(text)), "null none nil undefined");
}

Alteration string_alteration(StringEcho echo) {
  const std::string usual = lower_case(trimmed(echo.usual));
  const std::string sent = lower_case(trimmed(echo.sent));
  const std::string got = lower_case(trimmed(echo.got));
  if (is_no_value(sent) || got == sent || (got == usual && !usual.empty())) return Alteration::none;
  if (is_no_value(got)) return kind_of_loss(sent);

  std::size_t kept = common_prefix(sent, got);
  while (kept > 0 && is_continuation(sent[kept])) --kept;
  if (kept == got.size()) return kind_of_cut(usual, sent, kept);
  const bool stops_at_wide_character = kept > 0 && kept < sent.size() && decode_utf8(sent.substr(kept)).size > 1;
  const std::string rest = replaced(got.substr(kept), "\u2026", "");
  if (stops_at_wide_character && kept + 4 > usual.size() && is_broken_character(trimmed(rest, "."))) {
    return Alteration::cut;
  }
  if (is_garbled(sent, got)) return Alteration::garbled;
  if (is_unescaped(sent, got)) return Alteration::unescaped;
  return is_formatted(sent, got) ? Alteration::formatted : Alteration::none;
}

std::string control_string(std::string_view usual, Alteration alteration) {
  // Whatever makes slugs, file names or safe markup takes something out of this.
  if (alteration != Alteration::cut) return R"(7~"/<1>)";
  std::string text(usual);
  const auto letter = std::ranges::find_if(text, is_word_letter);
  if (letter == text.end()) return "7";
  *letter =
      static_cast<char>(std::string_view("9zZ").find(*letter) == std::string_view::npos ? *letter + 1 : *letter - 1);
  return text;
}

}  // namespace jostle::compare
