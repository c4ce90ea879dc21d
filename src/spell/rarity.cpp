#include "spell/rarity.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/words.hpp"
#include "spell/numbers.hpp"
#include "spell/site.hpp"

namespace jostle::spell {
namespace {

/// Padding below this makes an input of ordinary size.
constexpr std::size_t extreme_padding = 1 << 20;

/// Whether the gap that results is one that pretty printers write: nothing, a space, or lines and their indentation.
bool leaves_ordinary_gap(std::string_view source, const json::Splice& splice) {
  std::size_t begin = splice.span.begin;
  std::size_t end = splice.span.end;
  while (begin > 0 && json::is_space(source[begin - 1])) --begin;
  while (end < source.size() && json::is_space(source[end])) ++end;
  const std::string gap = replaced(formatted("{}{}{}", source.substr(begin, splice.span.begin - begin), splice.text,
                                             source.substr(splice.span.end, end - splice.span.end)),
                                   "\r\n", "\n");
  const std::string_view rest = source.substr(end);
  if (gap.empty()) return true;
  if (begin == 0 || rest.starts_with(',')) return false;
  if (gap == " ") return true;
  if (gap.front() != '\n' || source[begin - 1] == ':' || rest.starts_with(':')) return false;
  const std::string_view indentation = trimmed(gap, "\n");
  return trimmed(indentation, " ").empty() || trimmed(indentation, "\t").empty();
}

/// Only a number that has gained nothing but trailing zeros is told by its text.
Rarity rarity_of_number(std::string_view before, std::string_view after, Rarity otherwise) {
  if (!after.starts_with(before) || after.find_first_of("eE") != std::string_view::npos) return otherwise;
  return rarity_of_zeros(trailing_zeros_in(after).size() - trailing_zeros_in(before).size());
}

Rarity rarity_of_edit(const json::Document& document, const json::Edit& edit, const Spelling& spelling) {
  const auto* const splice = std::get_if<json::Splice>(&edit);
  if (splice == nullptr) return Rarity::everyday;  // Any order, pause or buffer's end comes by itself.
  switch (site_of(document, edit).family) {
    case Family::number: return rarity_of_number(document.text(splice->span), splice->text, spelling.rarity);
    case Family::whitespace:
      return leaves_ordinary_gap(document.source(), *splice) ? Rarity::everyday : Rarity::unusual;
    case Family::framing:
      // Other spellings shrink to padding only where the input's length is all that matters.
      if (spelling.group == Group::padding) return spelling.rarity;
      return splice->text.size() < extreme_padding ? Rarity::everyday : Rarity::extreme;
    default: return spelling.rarity;
  }
}

}  // namespace

Rarity rarity_of(const json::Document& document, std::span<const json::Edit> edits, const Spelling& spelling) {
  Rarity rarest = Rarity::everyday;
  for (const json::Edit& edit : edits) {
    if (rarest >= spelling.rarity) break;
    rarest = std::max(rarest, rarity_of_edit(document, edit, spelling));
  }
  return std::min(rarest, spelling.rarity);
}

}  // namespace jostle::spell
