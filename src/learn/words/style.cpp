#include "learn/words/style.hpp"

#include <algorithm>

#include "base/letters.hpp"
#include "base/words.hpp"

namespace jostle::learn::lexicon {

Style style_of(std::string_view name) {
  if (name.starts_with('$') || name.starts_with('@')) name.remove_prefix(1);
  if (name.empty() || !is_letter(name[0])) return Style::other;
  if (std::ranges::none_of(name, is_lower)) return Style::upper;
  if (is_upper(name[0])) return Style::pascal;
  if (name.find('_') != std::string_view::npos) return Style::snake;
  if (name.find('-') != std::string_view::npos) return Style::kebab;
  return std::ranges::any_of(name, is_upper) ? Style::camel : Style::lower;
}

std::string restyled(std::string_view name, Style style) {
  if (style == Style::upper) return upper_case(name);
  if (style == Style::kebab) return replaced(std::string(name), "_", "-");
  if (style != Style::camel && style != Style::pascal) return std::string(name);
  std::string text;
  for (const std::string& part : split(name, "_")) {
    text += text.empty() && style == Style::camel ? part : upper_case(part.substr(0, 1)) + part.substr(1);
  }
  return text;
}

}  // namespace jostle::learn::lexicon
