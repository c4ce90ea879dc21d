#include "probe/explain.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/utf8.hpp"
#include "finding/change.hpp"
#include "json/pointer.hpp"
#include "spell/site.hpp"

namespace jostle::probing {
namespace {

using finding::Change;
using json::Document;
using json::Offset;
using json::Span;

std::string member_name(const Document& document, json::TokenId value) {
  return excerpt(document.text(value - 1), 0, 24);
}

Change explain_padding(const Document& document, const json::Splice& splice) {
  const json::Input input = json::render(document, json::Edits{splice});
  const std::size_t line_begin = std::string_view(input.bytes).substr(0, splice.span.begin).rfind('\n') + 1;
  const std::size_t line_end = std::min(input.bytes.find('\n', splice.span.begin), input.bytes.size());
  const auto breaks = static_cast<std::uint64_t>(std::ranges::count(splice.text, '\n'));
  if (breaks > 0) {
    return {.remark =
                formatted("{} of whitespace in {}, which make the input {} long", counted(splice.text.size(), "byte"),
                          counted(breaks, "line"), counted(input.bytes.size(), "byte"))};
  }
  return {.remark = formatted("{}, which make the line {} and the input {} bytes long",
                              counted(splice.text.size(), "space"), line_end - line_begin, input.bytes.size())};
}

Change explain_splice(const Document& document, const json::Splice& splice, spell::Site site) {
  if (site.family == spell::Family::framing) return explain_padding(document, splice);
  if (site.family == spell::Family::whitespace)
    return finding::change_in(document, finding::around_gap(document, splice.span), splice);
  Change change = finding::change_in(document, document.span(site.token), splice);
  if (document.kind(site.token) == json::Kind::key) change.remark = "in the member's name";
  if (site.family == spell::Family::number && splice.text.size() > 15)
    change.remark = counted(splice.text.size(), "character");
  return change;
}

Change explain_order(const Document& document, const json::Reorder& reorder) {
  std::vector<json::TokenId> before = document.children(reorder.object).to_vector();
  std::vector<json::TokenId> after = reorder.values;
  while (!before.empty() && before.back() == after.back()) {
    before.pop_back();
    after.pop_back();
  }
  const auto same = std::ranges::mismatch(before, after).in1 - before.begin();
  const auto names = [&](std::span<const json::TokenId> values) {
    std::string text;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const bool shown = values.size() <= 4 || i < 2 || i + 2 >= values.size();
      if (shown || i == 2) text.append(i > 0 ? ", " : "").append(shown ? member_name(document, values[i]) : "...");
    }
    return text;
  };
  Change change{.before = names({before.begin() + same, before.end()}),
                .after = names({after.begin() + same, after.end()})};
  if (const auto pair = shrink::swap_in(reorder)) {
    change.remark = explain_inversion(document, *pair);
  } else if (const auto move = shrink::move_in(reorder)) {
    change.remark = formatted("{} is moved {} by {}", member_name(document, reorder.values[move->to]),
                              move->to < move->from ? "up" : "down", counted(move->distance(), "member"));
  }
  return change;
}

/// The token around a byte that is the first of a read or a buffer, with a bar before that byte.
Change explain_break(const Document& document, Offset at, std::string_view what) {
  const json::TokenId token = document.token_from(at);
  Span context = document.span(token);
  if (document[token].is_container() || at <= context.begin || at >= context.end)
    context = finding::around_gap(document, {at, at});
  Offset begin = at;
  while (begin > 0 && is_continuation(document.source()[begin])) --begin;
  Change change = finding::change_in(document, context, {{at, at}, "|"});
  change.remark = formatted("{} at the |", what);
  if (begin < at)
    change.remark += formatted(", inside a {}-byte character", decode_utf8(document.source().substr(begin)).size);
  return change;
}

}  // namespace

std::string explain_inversion(const Document& document, const shrink::Inversion& pair) {
  return formatted("{} comes before {}{}", member_name(document, pair.first), member_name(document, pair.second),
                   pair.needs_a_member_between ? ", with a member between" : "");
}

Change explain_spelling(const Document& document, const json::Edit& edit) {
  const spell::Site site = spell::site_of(document, edit);
  Change change;
  if (const auto* splice = std::get_if<json::Splice>(&edit)) {
    change = explain_splice(document, *splice, site);
  } else if (const auto* reorder = std::get_if<json::Reorder>(&edit)) {
    change = explain_order(document, *reorder);
  } else if (const auto* align = std::get_if<json::Align>(&edit)) {
    change = explain_break(document, align->anchor,
                           formatted("padded so that {} bytes from the start of the {} end", align->period,
                                     align->from_line ? "line" : "input"));
  } else {
    change = explain_break(document, std::get<json::Cut>(edit).offset, "one read ends");
  }
  change.pointer = json::pointer_to(document, site.token);
  return change;
}

}  // namespace jostle::probing
