// The mutagen for a string of no known format, which uses the string's own structure.
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "mutate/formats/format.hpp"
#include "mutate/formats/scan.hpp"
#include "mutate/formats/string_site.hpp"
#include "mutate/makers.hpp"

namespace jostle::mutate::make {
namespace {

/// The one that divides the text most coarsely, or nothing. A mark at either end divides nothing.
std::string_view separator_in(std::string_view text) {
  const std::string_view inside = text.size() < 3 ? "" : text.substr(1, text.size() - 2);
  for (const std::string_view mark : {"\n", "; ", ";", "|", "&", ", ", ",", " ", "=", "::", ":", "/", ".", "-", "_"}) {
    if (formats::has(inside, mark)) return mark;
  }
  return "";
}

std::optional<std::string> with_other_parts(std::string_view text, std::string_view change) {
  const std::string_view separator = separator_in(text);
  if (separator.empty()) return std::nullopt;
  std::vector<std::string> parts = split(text, separator);
  if (change == "drop-last") parts.pop_back();
  if (change == "drop-first") parts.erase(parts.begin());
  if (change == "empty") parts[1].clear();
  if (change == "repeat") parts.push_back(parts.back());
  if (change == "separator") parts.emplace_back();
  return joined(parts, separator);
}

std::optional<std::string> restructured(const std::string& text, std::string_view change) {
  if (change == "character") return text.substr(0, decode_utf8(text).size);
  if (change == "backslash") return text + '\\';
  if (change == "case") return formats::in_other_case(text);
  return with_other_parts(text, change);
}

}  // namespace

bool string_parts(const Site& site, Mutation& out) {
  const std::optional<std::string> text = formats::string_at(site);
  if (!text) return false;
  const std::optional<std::string> after = restructured(*text, site.choice);
  if (!after || formats::recognise(*text) || formats::inner_document(*text)) return false;
  return formats::offer_string(site, *text, *after, out);
}

}  // namespace jostle::mutate::make
