#include "probe/simplify.hpp"

#include <algorithm>
#include <iterator>

#include "shrink/order.hpp"
#include "shrink/search.hpp"
#include "spell/numbers.hpp"
#include "spell/site.hpp"
#include "spell/strings.hpp"

namespace jostle::probing {
namespace {

using json::Document;
using json::Edits;
using shrink::EditsFail;

// Shrinking has to try the longest whitespace that is not yet padding, or a finding could get another family and id.
static_assert(shrink::few_bytes == spell::few_bytes);

/// `fails` says whether the failure stays when some edits replace this one.
json::Edit simplest_form(const Document& document, const json::Edit& edit, const EditsFail& fails) {
  if (const auto* reorder = std::get_if<json::Reorder>(&edit)) return shrink::fewest_moves(*reorder, fails);
  if (const auto* align = std::get_if<json::Align>(&edit)) return shrink::least_alignment(document, *align, fails);
  const auto* splice = std::get_if<json::Splice>(&edit);
  if (splice == nullptr) return edit;
  const auto divide = [&](const json::Splice& piece) { return spell::divide(document, piece); };
  switch (spell::site_of(document, edit).family) {
    case spell::Family::string: return shrink::needed_pieces(document, *splice, divide, fails);
    case spell::Family::number: return shrink::shortest_prefix(*splice, spell::size_without_zeros(splice->text), fails);
    default: return shrink::least_whitespace(*splice, fails);
  }
}

/// Where a failure needs many edits, at least those of a family that it does not need can go.
Edits without_idle_families(const Document& document, Edits edits, const EditsFail& fails) {
  using enum spell::Family;
  for (const spell::Family family : {framing, number, string, whitespace, order}) {
    Edits rest = edits;
    std::erase_if(rest, [&](const json::Edit& edit) { return spell::site_of(document, edit).family == family; });
    if (!rest.empty() && rest.size() < edits.size() && fails(rest)) edits = std::move(rest);
  }
  return edits;
}

}  // namespace

Edits simplify(const Document& document, Edits edits, const EditsFail& fails) {
  edits = shrink::needed_items(std::move(edits), fails, few_edits);
  if (edits.size() > few_edits) {
    edits = without_idle_families(document, std::move(edits), fails);
  } else {
    for (json::Edit& edit : edits) {
      const json::Edit whole = edit;
      edit = simplest_form(document, whole, [&](Edits instead) {
        std::ranges::copy_if(edits, std::back_inserter(instead),
                             [&](const json::Edit& other) { return &other != &edit; });
        return fails(instead);
      });
    }
  }
  const json::Edit& first = edits.front();
  const spell::Family family = spell::site_of(document, first).family;
  const json::Span span = json::span_of(document, first);
  // One gap is as plain as padding, unless it has lost a line break.
  const bool is_plain = family == spell::Family::framing || (family == spell::Family::whitespace &&
                                                             document.text(span).find('\n') == std::string_view::npos);
  if (edits.size() == 1 && is_plain) return edits;
  const auto padding = shrink::same_length_padding(document, json::render(document, edits).bytes, span.begin, fails);
  return padding ? Edits{*padding} : edits;
}

}  // namespace jostle::probing
