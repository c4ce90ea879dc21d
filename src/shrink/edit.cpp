#include "shrink/edit.hpp"

#include <algorithm>
#include <bit>

#include "shrink/search.hpp"

namespace jostle::shrink {
namespace {

using json::Document;
using json::Edits;
using json::Splice;

constexpr std::size_t longest_indentation = 4;
/// Spaces that take a token well past a buffer's end.
constexpr std::size_t clearance = 40;
/// No period of 8 bytes or fewer is tried.
constexpr std::size_t too_few_period_bits = 3;

json::Span longest_line(std::string_view text) {
  json::Span longest;
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    if (end - begin > longest.size()) longest = {static_cast<json::Offset>(begin), static_cast<json::Offset>(end)};
  }
  return longest;
}

/// The fewest spaces, up to `most`, that fail at the start of the line in which `at` is, if their number is what
/// matters.
std::optional<Splice> failing_padding(const Document& document, json::Offset at, std::size_t most,
                                      const EditsFail& fails) {
  const std::string_view source = document.source();
  const auto begin = static_cast<json::Offset>(source.substr(0, at).rfind('\n') + 1);
  const auto end = static_cast<json::Offset>(std::min(source.find_first_of("\r\n", at), source.size()));
  const Splice padding{{begin, begin}, std::string(most, ' ')};
  if (most < 2 || !fails({padding}) || fails({Splice{padding.span, " "}})) return std::nullopt;
  // A few spaces could also trouble a program that counts the indentation.
  if (most <= longest_indentation && !fails({Splice{{end, end}, padding.text}})) return std::nullopt;
  return shortest_prefix(padding, 2, fails);
}

}  // namespace

Splice needed_pieces(const Document& document, const Splice& whole, const std::function<Edits(const Splice&)>& divide,
                     const EditsFail& fails) {
  Edits pieces{whole};
  while (pieces.size() == 1) {
    Edits finer = divide(std::get<Splice>(pieces.front()));
    if (finer.size() == 1) return std::get<Splice>(finer.front());
    pieces = needed_items(std::move(finer), fails, 2);
  }
  // Two characters that matter together, or a run of them, read best as one edit.
  Splice joined{{std::get<Splice>(pieces.front()).span.begin, std::get<Splice>(pieces.front()).span.begin}, ""};
  for (const json::Edit& edit : pieces) {
    const auto& piece = std::get<Splice>(edit);
    joined.text.append(document.text({joined.span.end, piece.span.begin})).append(piece.text);
    joined.span.end = piece.span.end;
  }
  return joined;
}

Splice shortest_prefix(const Splice& splice, std::size_t least, const EditsFail& fails) {
  const auto prefix = [&](std::size_t size) { return Splice{splice.span, splice.text.substr(0, size)}; };
  const auto prefix_fails = [&](std::size_t size) { return fails({prefix(size)}); };
  if (least >= splice.text.size() || prefix_fails(least)) return prefix(least);
  const std::size_t few = least + few_bytes;
  if (few >= splice.text.size()) return prefix(least_failing(least, splice.text.size(), prefix_fails));
  return prefix(prefix_fails(few) ? least_failing(least, few, prefix_fails)
                                  : least_failing(few, splice.text.size(), prefix_fails));
}

Splice least_whitespace(const Splice& splice, const EditsFail& fails) {
  if (splice.text.size() <= 1) return splice;
  if (splice.text.size() <= few_bytes) {
    // One of its characters may do, and it may not need to replace anything.
    for (const char space : std::string_view(" \t\r\n")) {
      const Splice added{{splice.span.begin, splice.span.begin}, std::string(1, space)};
      if (splice.text.find(space) != std::string::npos && fails({added})) return added;
    }
  }
  return shortest_prefix(splice, 1, fails);
}

json::Edit least_alignment(const Document& document, json::Align align, const EditsFail& fails) {
  // If it fails with the token clear of the boundary too, it is only the amount of padding.
  const std::size_t padding = json::render(document, Edits{align}).bytes.size() - document.source().size();
  const Splice beyond{{align.token_begin, align.token_begin},
                      std::string(padding + (align.anchor - align.token_begin) + clearance, ' ')};
  if (fails({beyond})) return shortest_prefix(beyond, 1, fails);

  if (json::Align plain{align.token_begin, align.anchor, align.period, false}; align.from_line && fails({plain}))
    align = plain;
  const std::uint32_t short_by = align.period % 2;
  const auto with_bits = [&](std::size_t bits) {
    return json::Align{align.token_begin, align.anchor, (1U << bits) - short_by, align.from_line};
  };
  const auto most_bits = static_cast<std::size_t>(std::countr_zero(align.period + short_by));
  return with_bits(
      least_failing(too_few_period_bits, most_bits, [&](std::size_t bits) { return fails({with_bits(bits)}); }));
}

std::optional<Splice> same_length_padding(const Document& document, std::string_view failing, json::Offset near,
                                          const EditsFail& fails) {
  const auto growth = [](std::size_t from, std::size_t to) { return to - std::min(from, to); };
  const std::string_view source = document.source();
  if (auto padding = failing_padding(document, near, growth(source.size(), failing.size()), fails)) return padding;
  const json::Span line = longest_line(source);
  return failing_padding(document, line.begin, growth(line.size(), longest_line(failing).size()), fails);
}

}  // namespace jostle::shrink
