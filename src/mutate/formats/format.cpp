#include "mutate/formats/format.hpp"

#include <algorithm>

#include "mutate/formats/scan.hpp"

namespace jostle::mutate::formats {
namespace {

std::optional<std::string> part_named(const Reading& reading, std::string_view name) {
  if (name == "text") return std::string(reading.text);
  if (name == "recased") return in_other_case(reading.text);
  if (name == "cut") return std::string(reading.text.substr(0, reading.text.size() - 1));
  const auto part = std::ranges::find(reading.parts, name, &Part::name);
  if (part == reading.parts.end()) return std::nullopt;
  return part->text;
}

}  // namespace

const Format* find_format(std::string_view name) {
  const auto row = std::ranges::find(table(), name, &Format::name);
  return row == table().end() ? nullptr : &*row;
}

std::optional<std::string> Reading::fill(std::string_view pattern) const {
  std::string value;
  // Only the innermost braces name a part, so a pattern can put braces around one.
  while (has(pattern, '{')) {
    const std::string_view head = take(pattern, pattern.find('}'));
    const std::size_t open = head.rfind('{');
    const std::optional<std::string> part = part_named(*this, head.substr(open + 1));
    if (!part) return std::nullopt;
    value.append(head.substr(0, open)).append(*part);
    pattern.remove_prefix(1);
  }
  value += pattern;
  if (value == text) return std::nullopt;
  return value;
}

std::optional<Reading> recognise(std::string_view text) {
  if (text.empty()) return std::nullopt;
  for (const Format& format : table()) {
    if (std::optional<Parts> parts = format.read(text)) return Reading{&format, text, std::move(*parts)};
  }
  return std::nullopt;
}

}  // namespace jostle::mutate::formats
