#include "shrink/text.hpp"

#include "json/parse.hpp"
#include "shrink/search.hpp"

namespace jostle::shrink {
namespace {

constexpr json::TokenId most_tokens_tried_alone = 64;
/// An escaped surrogate pair is this long.
constexpr std::size_t longest_short_piece = 12;
/// A longer text is cut only into about `most_pieces`.
constexpr std::size_t longest_short_text = 4096;
constexpr std::size_t most_pieces = 256;

/// Puts the last value that fails by itself in the place of the whole.
void keep_inner_value(std::string& text, const TextFails& fails) {
  const json::Parsed parsed = json::try_parse(text);
  if (!parsed.document || parsed.document->size() > most_tokens_tried_alone) return;
  for (json::TokenId id = parsed.document->size() - 1; id > json::root; --id) {
    if (std::string inner(parsed.document->text(id)); fails(inner)) {
      text = std::move(inner);
      return;
    }
  }
}

/// Short pieces are tried at every offset, since an escape or a character has to go whole.
void drop_bytes(std::string& text, const TextFails& fails, const Budget& budget) {
  for (std::size_t size = text.size() / 2; size > 0; size = size > longest_short_piece ? size / 2 : size - 1) {
    const std::size_t step = size <= longest_short_piece && text.size() <= longest_short_text ? 1 : size;
    for (std::size_t at = 0; at + size <= text.size() && !budget.is_spent();) {
      if (std::string shorter = std::string(text).erase(at, size); !shorter.empty() && fails(shorter)) {
        text = std::move(shorter);
      } else {
        at += step;
      }
    }
    if (text.size() > longest_short_text && size < text.size() / most_pieces) return;
  }
}

}  // namespace

std::string shortest_text(Contrast failing, const TextFails& fails, const Budget& budget) {
  const auto text_of = [](const Contrast& contrast) { return json::render(contrast.document, contrast.edits).bytes; };
  failing.edits = without_needless(std::move(failing.edits), [&](const json::Edits& edits) {
    return fails(json::render(failing.document, edits).bytes);
  });
  const auto contrast_fails = [&](const Contrast& contrast) { return fails(text_of(contrast)); };
  std::string text = text_of(drop_members(std::move(failing), contrast_fails, budget.stage(budget.size() / 2)));
  keep_inner_value(text, fails);
  drop_bytes(text, fails, budget);
  return text;
}

}  // namespace jostle::shrink
