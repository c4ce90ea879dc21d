#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jostle {

/// The parts between the separators, empty ones too. There is at least one.
std::vector<std::string> split(std::string_view text, std::string_view separator);

/// Without their line feeds. A last line need not have one.
std::vector<std::string_view> lines_of(std::string_view text);

/// The text with each `from`, which is not empty, replaced. Linear.
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// Appends the text unless the list has it.
void add_once(std::vector<std::string>& list, std::string_view text);

/// ASCII only, whatever the locale.
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

/// An ASCII letter, a digit or `_`.
bool is_word_letter(char letter);

/// Whether it has one or more of these bytes, and no other.
inline bool consists_of(std::string_view text, std::string_view bytes) {
  return !text.empty() && text.find_first_not_of(bytes) == std::string_view::npos;
}

/// Without any space, tab or line break.
std::string without_whitespace(std::string text);

/// Without these bytes at its ends.
std::string_view trimmed(std::string_view text, std::string_view padding = " \t\r\n");

}  // namespace jostle
