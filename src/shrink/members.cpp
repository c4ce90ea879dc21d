#include "shrink/members.hpp"

#include <algorithm>

#include "json/parse.hpp"
#include "shrink/search.hpp"

namespace jostle::shrink {
namespace {

using json::Offset;
using json::Span;
using Spans = std::vector<Span>;

/// Whether the splice respells a number, and has this sign or fraction of it as it was. Without that, both still have
/// one value. A fraction has to stand right before the exponent for that, since `3.50` would become `30`.
bool only_repeats(const json::Splice& splice, Span part, const json::Document& document) {
  const json::TokenId token = document.token_from(part.begin);
  if (document.kind(token) != json::Kind::number || splice.span != document.span(token) || part.end > splice.span.end)
    return false;
  const std::string_view head = document.text({splice.span.begin, part.end});
  const std::string_view text = splice.text;
  return text.starts_with(head) && (head == "-" || text.find_first_of("eE") == head.size());
}

bool overlaps(Span removed, const json::Document& document, const json::Edit& edit) {
  const auto* const splice = std::get_if<json::Splice>(&edit);
  if (splice != nullptr && only_repeats(*splice, removed, document)) return false;
  Span span = json::span_of(document, edit);
  // These two leave most of what they span free to go.
  if (std::holds_alternative<json::Reorder>(edit)) span.end = span.begin + 1;
  if (std::holds_alternative<json::Align>(edit)) span.begin = span.end;
  return span.begin < removed.end && removed.begin < span.end;
}

/// Moves edits from a document to its copy without some spans.
class Rebase {
 public:
  Rebase(const json::Document& from, const json::Document& to, std::span<const Span> removed)
      : from_(&from), to_(&to), removed_(removed) {}

  json::Edit operator()(const json::Splice& splice) const {
    json::Splice result{{moved(splice.span.begin), moved(splice.span.end)}, splice.text};
    for (const Span span : removed_) {
      if (only_repeats(splice, span, *from_)) result.text.erase(moved(span.begin) - result.span.begin, span.size());
    }
    return result;
  }
  json::Edit operator()(const json::Cut& cut) const { return json::Cut{moved(cut.offset)}; }
  json::Edit operator()(const json::Align& align) const {
    return json::Align{moved(align.token_begin), moved(align.anchor), align.period, align.from_line};
  }
  json::Edit operator()(const json::Reorder& reorder) const {
    json::Reorder result{moved_token(reorder.object), {}};
    for (const json::TokenId value : reorder.values) {
      const Offset begin = (*from_)[value].begin;
      if (moved(begin) != moved(begin + 1)) result.values.push_back(moved_token(value));
    }
    return result;
  }

 private:
  Offset moved(Offset offset) const {
    Offset lost = 0;
    for (const Span span : removed_) lost += std::clamp(offset, span.begin, span.end) - span.begin;
    return offset - lost;
  }
  json::TokenId moved_token(json::TokenId id) const { return to_->token_from(moved((*from_)[id].begin)); }

  const json::Document* from_;
  const json::Document* to_;
  std::span<const Span> removed_;
};

bool is_needed(Span span, const Contrast& contrast) {
  return std::ranges::any_of(contrast.edits,
                             [&](const json::Edit& edit) { return overlaps(span, contrast.document, edit); });
}

Contrast cut_out(const Contrast& contrast, std::span<const Span> spans) {
  json::Edits removals;
  for (const Span span : spans) removals.emplace_back(json::Splice{span, ""});
  Contrast smaller{json::parse(json::render(contrast.document, removals).bytes, "a smaller fixture"), {}};
  const Rebase rebase(contrast.document, smaller.document, spans);
  for (const json::Edit& edit : contrast.edits) smaller.edits.push_back(std::visit(rebase, edit));
  return smaller;
}

}  // namespace

Contrast drop_additions(const Contrast& contrast, std::vector<json::Addition>& additions, const ContrastFails& fails) {
  Spans optional;
  for (const json::Addition& addition : additions) {
    if (addition.omitted == 0 && !is_needed(addition.span, contrast)) optional.push_back(addition.span);
  }
  const auto all_but = [&](const Spans& kept) {
    Spans removed = optional;
    std::erase_if(removed, [&](Span span) { return std::ranges::count(kept, span) != 0; });
    return removed;
  };
  const auto fails_keeping = [&](const Spans& kept) { return fails(cut_out(contrast, all_but(kept))); };
  const Spans removed =
      all_but(optional.empty() || fails_keeping({}) ? Spans() : needed_items(optional, fails_keeping, 2));
  std::erase_if(additions, [&](const json::Addition& one) { return std::ranges::count(removed, one.span) != 0; });
  json::lay_out(additions);
  return cut_out(contrast, removed);
}

Contrast drop_members(Contrast contrast, const ContrastFails& fails, Budget budget) {
  // Dropping a container's children changes no id up to its own.
  for (json::TokenId id = json::root; id < contrast.document.size() && !budget.is_spent(); ++id) {
    if (!contrast.document[id].is_container()) continue;
    std::vector<json::TokenId> children = contrast.document.children(id).to_vector();
    for (std::size_t chunk = children.size(); chunk > 0; chunk = chunk == 1 ? 0 : (chunk + 1) / 2) {
      for (std::size_t first = 0; first < children.size() && !budget.is_spent();) {
        const Span span =
            json::removal(contrast.document, children[first], children[std::min(first + chunk, children.size()) - 1]);
        if (!is_needed(span, contrast) && budget.spend()) {
          if (Contrast smaller = cut_out(contrast, {&span, 1}); fails(smaller)) {
            contrast = std::move(smaller);
            children = contrast.document.children(id).to_vector();
            continue;
          }
        }
        first += chunk;
      }
    }
  }
  return contrast;
}

}  // namespace jostle::shrink
