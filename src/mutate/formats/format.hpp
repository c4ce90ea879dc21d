#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What a string may hold, such as a date or a URL, and which other values of that kind are worth trying.
namespace jostle::mutate::formats {

/// A piece of a text, or something worked out from it, such as the next leap day.
struct Part {
  std::string_view name;
  std::string text;
};
using Parts = std::vector<Part>;

/// A row of the table. Its values are patterns, the likeliest first, in which `{name}` stands for a part. Every text
/// has the parts `text`, `recased` (in the other case) and `cut` (without its last byte).
struct Format {
  std::string_view name;  ///< As JSON Schema or OpenAPI call it, if they have it.
  std::string_view example;
  std::optional<Parts> (*read)(std::string_view text);  ///< Nothing for a text of another format.
  std::vector<std::string_view> valid;
  std::vector<std::string_view> nearly_valid;
};

inline constexpr std::size_t max_valid_values = 12;
inline constexpr std::size_t max_near_values = 5;

/// A text that fits several rows belongs to the first.
std::span<const Format> table();

/// Null for an unknown name.
const Format* find_format(std::string_view name);

/// A text, read as a format. It refers to the text.
struct Reading {
  const Format* format;
  std::string_view text;
  Parts parts;

  /// Nothing if the pattern needs a part that this text lacks, or gives the text itself.
  std::optional<std::string> fill(std::string_view pattern) const;
};

std::optional<Reading> recognise(std::string_view text);

}  // namespace jostle::mutate::formats
