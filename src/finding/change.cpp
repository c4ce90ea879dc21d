#include "finding/change.hpp"

#include "base/format.hpp"

namespace jostle::finding {

using json::Document;
using json::Offset;
using json::Span;

Change change_in(const Document& document, Span context, const json::Splice& splice) {
  constexpr std::size_t context_width = 48;
  const std::string after = formatted("{}{}{}", document.text({context.begin, splice.span.begin}), splice.text,
                                      document.text({splice.span.end, context.end}));
  const Offset at = splice.span.begin - context.begin;
  return {.before = excerpt(document.text(context), at, context_width), .after = excerpt(after, at, context_width)};
}

Span around_gap(const Document& document, Span span) {
  const std::string_view source = document.source();
  Offset begin = span.begin;
  Offset end = span.end;
  while (begin > 0 && (json::is_space(source[begin - 1]) || source[begin - 1] == ':' || source[begin - 1] == ','))
    --begin;
  while (end < source.size() && (json::is_space(source[end]) || source[end] == ':' || source[end] == ',')) ++end;
  if (begin > 0) {
    const json::Token& previous = document[document.token_from(--begin)];
    if (!previous.is_container() && previous.end > begin) begin = previous.begin;
  }
  if (end < source.size()) {
    const json::Token& next = document[document.token_from(end)];
    end = next.begin == end && !next.is_container() ? next.end : end + 1;
  }
  return {begin, end};
}

Change change_of(const Document& document, const json::Splice& splice) {
  const json::TokenId token = document.token_from(splice.span.begin);
  const Span own = document.span(token);
  const bool is_inside =
      !document[token].is_container() && own.begin <= splice.span.begin && splice.span.end <= own.end;
  return change_in(document, is_inside ? own : around_gap(document, splice.span), splice);
}

}  // namespace jostle::finding
