#pragma once

#include <algorithm>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "base/words.hpp"

// Taking lines of text apart. Where the mark is missing, a function that keeps the front returns all of the text, and
// one that keeps the back returns none of it.
namespace jostle::crash {

using Lines = std::span<const std::string_view>;
using Words = std::initializer_list<std::string_view>;

inline bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

inline bool holds_any(std::string_view text, Words parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return holds(text, part); });
}

inline bool starts_with_any(std::string_view text, Words starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return text.starts_with(start); });
}

inline bool is_any(std::string_view text, Words words) { return std::ranges::find(words, text) != words.end(); }

inline std::string_view before(std::string_view text, std::string_view mark) { return text.substr(0, text.find(mark)); }

inline std::string_view before_last(std::string_view text, std::string_view mark) {
  return text.substr(0, text.rfind(mark));
}

inline std::string_view after(std::string_view text, std::string_view mark) {
  return holds(text, mark) ? text.substr(text.find(mark) + mark.size()) : "";
}

inline std::string_view after_last(std::string_view text, std::string_view mark) {
  return holds(text, mark) ? text.substr(text.rfind(mark) + mark.size()) : "";
}

inline std::string_view base_name(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

inline bool is_number(std::string_view text) { return consists_of(text, "0123456789"); }

/// As `app.js:3` does.
inline bool ends_in_line_number(std::string_view text) { return is_number(after_last(text, ":")); }

/// The lines from the first that passes the test, or none.
template <typename Test>
Lines from_first(Lines lines, Test test) {
  return {std::ranges::find_if(lines, test), lines.end()};
}

template <typename Test>
Lines from_last(Lines lines, Test test) {
  const auto found = std::find_if(lines.rbegin(), lines.rend(), test);
  return {found == lines.rend() ? lines.end() : found.base() - 1, lines.end()};
}

/// `part` lies within `all`.
inline Lines lines_before(Lines all, Lines part) { return {all.begin(), part.begin()}; }

/// A line that only points at the one above it.
inline bool is_caret(std::string_view line) { return !trimmed(line).empty() && trimmed(line, " \t^").empty(); }

/// Whether the text could name a class, such as `a.b.C$D` or `A::B`.
bool is_class_name(std::string_view text);

/// The start of a message without what looks like a value: numbers, paths, quotations and what follows a colon.
std::string gist(std::string_view message);

}  // namespace jostle::crash
