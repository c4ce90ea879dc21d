#include "json/addition.hpp"

#include <algorithm>
#include <iterator>

#include "json/splicer.hpp"

namespace jostle::json {
namespace {

/// Where the original goes on.
Offset end_of(const Addition& addition) { return addition.at + addition.omitted; }

/// The last that begins at or before a byte of the extended document, or null.
const Addition* addition_from(std::span<const Addition> additions, Offset offset) {
  const auto next = std::ranges::upper_bound(additions, offset, {}, [](const Addition& one) { return one.span.begin; });
  return next == additions.begin() ? nullptr : &*std::prev(next);
}

}  // namespace

void lay_out(std::vector<Addition>& additions) {
  std::ranges::stable_sort(additions, {}, &Addition::at);
  Offset added = 0;  // It wraps around where more is left out.
  for (Addition& addition : additions) {
    addition.span.begin = addition.at + added;
    added += static_cast<Offset>(addition.text.size());
    addition.span.end = addition.at + added;
    added -= addition.omitted;
  }
}

bool omits_any(std::span<const Addition> additions) {
  return std::ranges::any_of(additions, [](const Addition& one) { return one.omitted > 0; });
}

std::string extended_text(const Document& original, std::span<const Addition> additions) {
  const auto end = static_cast<Offset>(original.source().size());
  std::string text;
  text.reserve(additions.empty() ? end : additions.back().span.end + (end - end_of(additions.back())));
  Splicer splicer(original.source(), text, 0);
  for (const Addition& addition : additions) splicer.splice({addition.at, end_of(addition)}, addition.text);
  splicer.copy_up_to(end);
  return text;
}

bool is_added(const Document& extended, std::span<const Addition> additions, TokenId id) {
  const auto is_new = [&](Offset offset) {
    const Addition* const last = addition_from(additions, offset);
    return last != nullptr && offset < last->span.end;
  };
  return is_new(extended[id].begin) || is_new(extended[id].end - 1);
}

TokenId original_token(const Document& original, const Document& extended, std::span<const Addition> additions,
                       TokenId id) {
  const Offset begin = extended[id].begin;
  const Addition* const last = addition_from(additions, begin);
  if (last == nullptr) return id;
  if (begin >= last->span.end) return original.token_from(end_of(*last) + (begin - last->span.end));
  return last->copy_of ? *last->copy_of + (id - extended.token_from(last->span.begin + 1)) : last->place;
}

}  // namespace jostle::json
