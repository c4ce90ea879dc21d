#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/letters.hpp"
#include "base/words.hpp"

// Reading short texts, in ASCII whatever the locale.
namespace jostle::mutate::formats {

using CharacterClass = bool (*)(char);

inline bool is_alphanumeric(char byte) { return is_letter(byte) || is_digit(byte); }
inline bool is_hex(char byte) { return is_digit(byte) || (byte >= 'a' && byte <= 'f') || (byte >= 'A' && byte <= 'F'); }
inline bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

inline bool has(std::string_view text, char byte) { return text.find(byte) != std::string_view::npos; }
inline bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }
inline bool has_any(std::string_view text, CharacterClass wanted) { return std::ranges::any_of(text, wanted); }

/// Whether the text is not empty, and has only characters of the class and these others.
inline bool consists_of(std::string_view text, CharacterClass wanted, std::string_view others = "") {
  return !text.empty() && std::ranges::all_of(text, [&](char byte) { return wanted(byte) || has(others, byte); });
}

/// Whether the word, in any case, is in a list of lower-case words.
inline bool is_listed(std::string_view word, std::string_view list) {
  return word.size() <= list.size() && among(lower_case(word), list);
}

/// All of the text, if it has none of the marks.
inline std::string_view before_first(std::string_view text, std::string_view marks) {
  return text.substr(0, text.find_first_of(marks));
}
inline std::string_view after_last(std::string_view text, std::string_view marks) {
  return text.substr(text.find_last_of(marks) + 1);
}

/// The value of a text that is only digits.
inline std::optional<std::int64_t> number_in(std::string_view text) {
  std::int64_t number = 0;
  if (!consists_of(text, is_digit)) return std::nullopt;
  const char* const first = &text.front();
  if (std::from_chars(first, first + text.size(), number).ec != std::errc()) return std::nullopt;
  return number;
}

/// Whether the text has this shape, in which 9 stands for a digit and f for a hex digit.
inline bool has_shape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text, shape, [](char byte, char wanted) {
    if (wanted == '9') return is_digit(byte);
    return wanted == 'f' ? is_hex(byte) : byte == wanted;
  });
}

/// Each of these removes the start of `rest` and returns it. It is empty if it is not what was asked for.
inline std::string_view take(std::string_view& rest, std::size_t size) {
  const std::string_view taken = rest.substr(0, size);
  rest.remove_prefix(taken.size());
  return taken;
}
inline std::string_view take_while(std::string_view& rest, CharacterClass wanted) {
  return take(rest, static_cast<std::size_t>(std::ranges::find_if_not(rest, wanted) - rest.begin()));
}
inline std::string_view take_shape(std::string_view& rest, std::string_view shape) {
  return take(rest, has_shape(rest.substr(0, shape.size()), shape) ? shape.size() : 0);
}

/// In upper case, or in lower case if it is that already.
inline std::string in_other_case(std::string_view text) {
  return has_any(text, is_lower) ? upper_case(text) : lower_case(text);
}

}  // namespace jostle::mutate::formats
