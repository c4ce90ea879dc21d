#include "spell/whitespace.hpp"

#include "base/short_text.hpp"
#include "spell/catalogue.hpp"

namespace jostle::spell {
namespace {

using json::Offset;

json::Splice trimmed(json::Span span, std::string_view from, std::string_view to) {
  for (; !from.empty() && !to.empty() && from.front() == to.front(); ++span.begin) {
    from.remove_prefix(1);
    to.remove_prefix(1);
  }
  for (; !from.empty() && !to.empty() && from.back() == to.back(); --span.end) {
    from.remove_suffix(1);
    to.remove_suffix(1);
  }
  return {span, std::string(to)};
}

Layout indented(Indent indent) {
  return [indent](const Gap& gap, std::string& /*room*/) -> std::string_view {
    if (gap.in_empty()) return "";
    if (gap.after_opening() || gap.before == ',') return new_line(gap.open.size(), indent);
    if (gap.before_closing()) return new_line(gap.open.size() - 1, indent);
    if (gap.before == ':') return " ";
    return gap.after == Gap::edge ? gap.text : "";
  };
}

/// A fixture on one line gets a line ending after the document only: more would be a second aspect.
Layout line_ends(std::string_view ending) {
  return [ending](const Gap& gap, std::string& text) -> std::string_view {
    text.clear();
    for (std::size_t i = 0; i < gap.text.size(); ++i) {
      if (gap.text.substr(i, 2) == "\r\n") ++i;
      text += gap.text[i] == '\n' || gap.text[i] == '\r' ? ending : gap.text.substr(i, 1);
    }
    return gap.after == Gap::edge && text.empty() ? ending : text;
  };
}

using GapTest = bool (*)(const Gap&);

bool at_start(const Gap& gap) { return gap.before == Gap::edge; }
bool at_end(const Gap& gap) { return gap.after == Gap::edge; }
bool in_empty(const Gap& gap) { return gap.in_empty(); }
bool in_brackets(const Gap& gap) { return gap.after_opening() != gap.before_closing(); }
bool before_separator(const Gap& gap) { return gap.after == ':' || gap.after == ','; }
bool after_separator(const Gap& gap) { return gap.after_separator(); }
bool anywhere(const Gap& /*gap*/) { return true; }

Layout setting(GapTest where, std::string_view text) {
  return [where, text](const Gap& gap, std::string& /*room*/) { return where(gap) ? text : gap.text; };
}

/// Keeps the line breaks that are there.
Layout adding(GapTest where, std::string_view text) {
  return [where, text](const Gap& gap, std::string& room) -> std::string_view {
    if (!where(gap)) return gap.text;
    if (gap.text.empty() || (gap.text == " " && text != " ")) return text;
    return room.assign(text).append(gap.text);
  };
}

Spelling laid_out(std::string name, Rarity rarity, std::string description, Layout layout) {
  return {std::move(name), Group::whitespace, rarity, std::move(description),
          [layout = std::move(layout)](const json::Document& document, std::uint64_t, const json::EditSink& out) {
            lay_out(document, layout, out);
          }};
}

}  // namespace

std::string_view new_line(std::size_t level, Indent indent) {
  constexpr std::size_t most_levels = 32;
  static const std::string spaces = '\n' + std::string(2 * most_levels, ' ');
  static const std::string tabs = '\n' + std::string(most_levels, '\t');
  return indent == Indent::tab ? std::string_view(tabs).substr(0, 1 + level)
                               : std::string_view(spaces).substr(0, 1 + (2 * level));
}

void lay_out(const json::Document& document, const Layout& layout, const json::EditSink& out) {
  const std::string_view source = document.source();
  std::string open;
  std::string room;
  json::TokenId next = json::root;
  Gap gap;
  for (Offset at = 0;; gap.before = gap.after) {
    const Offset begin = at;
    while (at < source.size() && json::is_space(source[at])) ++at;
    const bool token = next < document.size() && document[next].begin == at;
    const bool scalar = token && !document[next].is_container();
    const char byte = at < source.size() ? source[at] : Gap::edge;
    gap = {document.text({begin, at}), gap.before, scalar ? Gap::scalar : byte, open};
    if (const std::string_view text = layout(gap, room); !is_same_text(text, gap.text))
      out(trimmed({begin, at}, gap.text, text));
    if (at == source.size()) return;
    if (gap.before_closing()) open.pop_back();
    if (token && !scalar) open += byte;
    at = scalar ? document[next].end : at + 1;
    if (token) ++next;
  }
}

std::vector<Spelling> whitespace_spellings() {
  using enum Rarity;
  return {
      laid_out("compact", everyday, "no whitespace at all", compact),
      laid_out("indent-spaces", everyday, "indented with two spaces", indented(Indent::two_spaces)),
      laid_out("indent-tabs", everyday, "indented with tabs", indented(Indent::tab)),
      laid_out("lf", everyday, "lines end in LF", line_ends("\n")),
      laid_out("crlf", everyday, "lines end in CRLF", line_ends("\r\n")),
      laid_out("cr", unusual, "lines end in a lone CR", line_ends("\r")),
      laid_out("no-final-newline", everyday, "nothing after the document", setting(at_end, "")),
      laid_out("space-in-empty", everyday, "[ ] and { }", setting(in_empty, " ")),
      laid_out("newline-in-empty", everyday, "a line break inside [] and {}", setting(in_empty, "\n")),
      laid_out("space-in-brackets", everyday, "a space inside brackets", adding(in_brackets, " ")),
      laid_out("space-first", unusual, "a space before the document", setting(at_start, " ")),
      laid_out("lines-first", unusual, "blank lines before the document", setting(at_start, "\n\t\r\n")),
      laid_out("lines-last", unusual, "blank lines after the document", setting(at_end, " \t\r\n\n ")),
      laid_out("space-before", unusual, "a space before : and ,", setting(before_separator, " ")),
      laid_out("space-after", unusual, "one more space after : and ,", adding(after_separator, " ")),
      laid_out("spaces-before", unusual, "several spaces before : and ,", setting(before_separator, "        ")),
      laid_out("spaces-after", unusual, "several spaces after : and ,", adding(after_separator, "        ")),
      laid_out("tab-before", unusual, "a tab before : and ,", setting(before_separator, "\t")),
      laid_out("tab-after", unusual, "a tab after : and ,", adding(after_separator, "\t")),
      laid_out("newline-before", unusual, "a line break before : and ,", setting(before_separator, "\n")),
      laid_out("newline-after", unusual, "a line break after : and ,", adding(after_separator, "\n")),
      laid_out("airy", unusual, "every kind of whitespace in every gap", setting(anywhere, " \t\r\n ")),
  };
}

}  // namespace jostle::spell
