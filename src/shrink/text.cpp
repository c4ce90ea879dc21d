#include "shrink/text.hpp"

#include "json/parse.hpp"
#include "shrink/search.hpp"

namespace jostle::shrink {
namespace {

/// Puts the last value that fails by itself in the place of the whole.
void keep_inner_value(std::string& text, const TextFails& fails) {
  const json::Parsed parsed = json::try_parse(text);
  if (!parsed.document || parsed.document->size() > 64) return;
  for (json::TokenId id = parsed.document->size() - 1; id > json::root; --id) {
    if (std::string inner(parsed.document->text(id)); fails(inner)) {
      text = std::move(inner);
      return;
    }
  }
}

/// Short pieces are tried at every offset, since an escape or a character has to go whole.
void drop_bytes(std::string& text, const TextFails& fails, const Budget& budget) {
  for (std::size_t size = text.size() / 2; size > 0; size = size > 12 ? size / 2 : size - 1) {
    const std::size_t step = size <= 12 && text.size() <= 4096 ? 1 : size;
    for (std::size_t at = 0; at + size <= text.size() && !budget.is_spent();) {
      if (std::string shorter = std::string(text).erase(at, size); !shorter.empty() && fails(shorter)) {
        text = std::move(shorter);
      } else {
        at += step;
      }
    }
    if (text.size() > 4096 && size < text.size() / 256) return;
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
