// Spellings that test how a program reads, rather than how it parses: long inputs, buffer ends and short reads.
#include <algorithm>
#include <map>
#include <set>

#include "base/format.hpp"
#include "json/scan.hpp"
#include "json/string.hpp"
#include "spell/catalogue.hpp"
#include "spell/site.hpp"

namespace jostle::spell {
namespace {

using json::Document;
using json::Offset;
using json::Span;
using json::TokenId;

constexpr std::size_t most_cuts = 400;

enum class Special : std::uint8_t { character, escape };

/// Whether the token is a string or key with a multi-byte character or an escape.
bool has_specials(const Document& document, TokenId id) {
  const std::string_view source = document.source();
  return document[id].is_text() &&
         *json::skip_plain_text(&source[document[id].begin + 1], std::to_address(source.end())) != '"';
}

/// The first of them in a string or key.
std::vector<Span> specials_in(const Document& document, TokenId id) {
  std::vector<Span> spans;
  const std::string_view source = document.source();
  const auto next_from = [&](Offset at) {
    return static_cast<Offset>(json::skip_plain_text(&source[at], source.data() + source.size()) - source.data());
  };
  const Offset end = document[id].end - 1;
  for (Offset at = next_from(document[id].begin + 1); at < end && spans.size() < most_cuts;
       at = next_from(spans.back().end))
    spans.push_back({at, at + json::first_character(document.text({at, end})).size});
  return spans;
}

/// The longest of them of one kind, or an empty span.
Span longest(const Document& document, TokenId id, Special kind) {
  Span best;
  for (const Span span : specials_in(document, id)) {
    if ((document.source()[span.begin] == '\\') == (kind == Special::escape) && span.size() > best.size()) best = span;
  }
  return best;
}

bool can_be_split(const Document& document, TokenId id) {
  return !document[id].is_container() && document.span(id).size() > 1;
}
Offset middle(Span span) { return span.begin + (span.size() / 2); }

enum class Where : std::uint8_t { before, inside, after };

Spelling padded(std::string name, std::string description, Where where, std::size_t size, std::string_view unit) {
  // Padding inside a document stands for more data, and padding around it does not.
  const Rarity rarity = where == Where::inside ? Rarity::everyday : Rarity::unusual;
  return {std::move(name), Group::padding, rarity, std::move(description),
          [=](const Document& document, std::uint64_t, const json::EditSink& out) {
            Offset at = document[where == Where::inside && document.size() > 1 ? 1 : 0].begin;
            if (where == Where::after) at = document[json::root].end;
            std::string text;
            while (text.size() < size + 64) text += unit;
            out(json::Splice{{at, at}, std::move(text)});
          }};
}

/// Puts several tokens across the ends of successive buffers: the specials of one kind first, then numbers and others.
void across_buffers(const Document& document, Special kind, std::uint32_t period, bool from_line,
                    const json::EditSink& out) {
  // With the other tokens that makes at most 768 KiB, below the sizes at which servers commonly refuse.
  const std::size_t most = std::min(96U, 6 * 65536 / period);
  std::map<TokenId, Offset> anchors;
  const auto has_one = [&](TokenId id) { return has_specials(document, id) && longest(document, id, kind).size() > 0; };
  for (const TokenId id : representatives(document, most, has_one)) {
    const Span span = longest(document, id, kind);
    // The sizes of buffer differ in which of the character's bytes comes first in the next one.
    anchors[id] = span.begin + 1 + (period / 1000 % (span.size() - 1));
  }
  if (anchors.empty() && kind == Special::escape) return;
  // Some programs treat only their first buffer apart, so a plain word must not take the first end.
  const TokenId first_special = anchors.empty() ? json::root : anchors.begin()->first;
  std::size_t negatives = 0;
  for (const json::Kind other : {json::Kind::number, json::Kind::string, json::Kind::key, json::Kind::boolean}) {
    const auto wanted = [&](TokenId id) {
      if (other != json::Kind::number && id < first_special) return false;
      return document.kind(id) == other && can_be_split(document, id) && !anchors.contains(id);
    };
    for (const TokenId id : representatives(document, other == json::Kind::number ? most / 2 : most / 6, wanted)) {
      // Every second negative number is split after its sign.
      const bool at_sign = document.text(id).starts_with('-') && negatives++ % 2 == 0;
      anchors[id] = at_sign ? document[id].begin + 1 : middle(document.span(id));
    }
  }
  for (const auto& [id, anchor] : anchors) out(json::Align{document[id].begin, anchor, period, from_line});
}

Spelling boundary(Special kind, std::uint32_t period, bool from_line) {
  const std::string_view what = kind == Special::escape ? "escape" : "character";
  return {formatted("{}-at-{}{}", what, from_line ? "column-" : "", period), Group::boundary, Rarity::everyday,
          formatted("{}s and numbers across each {} bytes of the {}", what, period, from_line ? "line" : "input"),
          [=](const Document& document, std::uint64_t, const json::EditSink& out) {
            across_buffers(document, kind, period, from_line, out);
          },
          // A program may read only large input in blocks, and this size ends most others.
          period == 65536 && !from_line};
}

using Cuts = std::set<Offset>;

Spelling delivery(std::string name, std::string description, Cuts (*choose)(const Document&)) {
  return {std::move(name), Group::delivery, Rarity::everyday, std::move(description),
          [choose](const Document& document, std::uint64_t, const json::EditSink& out) {
            for (const Offset offset : choose(document)) out(json::Cut{offset});
          }};
}

Cuts in_specials(const Document& document, bool bytewise) {
  Cuts cuts;
  const std::vector<TokenId> strings =
      representatives(document, most_cuts / 2, [&](TokenId token) { return has_specials(document, token); });
  // Each string gets one before any gets its second.
  for (const TokenId id : strings) {
    if (const Span span = longest(document, id, Special::character); span.size() > 0) cuts.insert(middle(span));
  }
  for (const TokenId id : strings) {
    for (const Span span : specials_in(document, id)) {
      if (cuts.size() >= most_cuts) return cuts;
      cuts.insert(middle(span));
      for (Offset at = span.begin; bytewise && at <= span.end; ++at) cuts.insert(at);
    }
  }
  return cuts;
}

Cuts in_tokens(const Document& document) {
  Cuts cuts;
  for (const TokenId id :
       representatives(document, most_cuts / 8, [&](TokenId token) { return !document[token].is_container(); })) {
    const Span span = document.span(id);
    cuts.insert({span.begin, middle(span), span.end});
    if (document.kind(id) != json::Kind::number) continue;
    for (Offset at = span.begin; at < std::min(span.end, span.begin + 8); ++at) cuts.insert(at);
  }
  return cuts;
}

}  // namespace

std::vector<Spelling> framing_spellings() {
  std::vector<Spelling> spellings;
  for (const std::size_t kib : {4, 8, 64}) {
    spellings.push_back(padded(formatted("long-line-{}k", kib), formatted("one line longer than {} KiB", kib),
                               Where::inside, kib << 10, " "));
    spellings.push_back(padded(formatted("many-lines-{}k", kib), formatted("more than {} KiB of short lines", kib),
                               Where::inside, kib << 10, "\n               "));
  }
  spellings.insert(spellings.end(),
                   {
                       padded("padding-first", "64 KiB of spaces before the document", Where::before, 64 << 10, " "),
                       padded("padding-last", "64 KiB of spaces after the document", Where::after, 64 << 10, " "),
                       delivery("two-writes", "delivered in two writes",
                                [](const Document& document) { return Cuts{middle(document.span(json::root))}; }),
                       delivery("cut-characters", "a pause inside each multi-byte character and escape",
                                [](const Document& document) { return in_specials(document, false); }),
                       delivery("byte-by-byte", "multi-byte characters and escapes, one byte at a time",
                                [](const Document& document) { return in_specials(document, true); }),
                       delivery("cut-tokens", "pauses before, inside and after strings and numbers", in_tokens),
                   });
  // The end of a 64 KiB buffer is the end of every smaller power of two too. One byte less has no such luck.
  for (const std::uint32_t period : {4096, 8192, 65536, 1023, 4095, 8191, 65535})
    spellings.push_back(boundary(Special::character, period, false));
  for (const std::uint32_t period : {65536, 1023, 4095, 8191})
    spellings.push_back(boundary(Special::character, period, true));
  for (const bool from_line : {false, true}) {
    for (const std::uint32_t period : {65536, 4095}) spellings.push_back(boundary(Special::escape, period, from_line));
  }
  return spellings;
}

}  // namespace jostle::spell
