#include "report/html/listing.hpp"

#include <algorithm>
#include <array>

#include "base/utf8.hpp"
#include "store/abridge.hpp"

namespace jostle::report::html {
namespace {

constexpr std::size_t context_lines = 3;
constexpr std::size_t end_lines = 7;
constexpr std::size_t most_lines = 24;
constexpr std::size_t most_line_bytes = 400;
constexpr std::size_t context_bytes_in_line = 100;

enum class Highlight : std::uint8_t { plain, name, string, scalar, marked, left_out };
constexpr auto highlight_classes = std::to_array<std::string_view>({"", "name", "string", "scalar"});

struct Line {
  std::string_view text;  ///< With its line feed.
  Marks marks;            ///< From the start of the line.
  bool is_shown = false;
};

std::vector<Line> marked_lines(std::string_view text, const Marks& marks) {
  std::vector<Line> lines;
  for (std::size_t begin = 0; begin < text.size() || lines.empty();) {
    const std::size_t end = std::min(text.find('\n', begin), text.size() - 1) + 1;
    Line& line = lines.emplace_back(Line{text.substr(begin, end - begin)});
    for (auto mark = std::ranges::lower_bound(marks, begin, {}, &Mark::end); mark != marks.end(); ++mark) {
      if (mark->begin >= end && end < text.size()) break;
      if (mark->end > begin || mark->begin == begin)
        line.marks.push_back({std::max(mark->begin, begin) - begin, std::min(mark->end, end) - begin});
    }
    begin = end;
  }
  return lines;
}

void choose_lines(std::vector<Line>& lines, bool has_marks) {
  std::vector<Line*> chosen;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const auto near = std::span(lines).first(std::min(i + context_lines + 1, lines.size()));
    const bool is_near_mark = std::ranges::any_of(near.subspan(i - std::min(i, context_lines)),
                                                  [](const Line& line) { return !line.marks.empty(); });
    if (is_near_mark || !has_marks || lines.size() <= 2 * end_lines) chosen.push_back(&lines[i]);
  }
  const std::size_t half = has_marks ? most_lines / 2 : end_lines;
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i]->is_shown = i < half || i + half >= chosen.size();
}

/// No token of JSON spans lines, so a line needs nothing from the one before.
void colour_json(std::string_view line, std::span<Highlight> highlights) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] != '"') {
      if (std::string_view("{}[],: \t\r\n").find(line[at]) == std::string_view::npos)
        highlights[at] = Highlight::scalar;
      continue;
    }
    const std::size_t begin = at++;
    while (at < line.size() && line[at] != '"') at += line[at] == '\\' ? 2 : 1;
    at = std::min(at, line.size() - 1);
    const std::size_t next = line.find_first_not_of(" \t", at + 1);
    const bool is_name = next != std::string_view::npos && line[next] == ':';
    std::ranges::fill(highlights.subspan(begin, at + 1 - begin), is_name ? Highlight::name : Highlight::string);
  }
}

void leave_out_far_bytes(const Line& line, std::span<Highlight> highlights) {
  if (line.text.size() <= most_line_bytes) return;
  std::vector<bool> is_near(highlights.size());
  const auto keep = [&](std::size_t at, std::size_t reach) {
    for (std::size_t i = at - std::min(at, reach); i < std::min(at + reach, highlights.size()); ++i) is_near[i] = true;
  };
  if (line.marks.empty()) keep(0, most_line_bytes);
  for (const Mark& mark : line.marks) {
    keep(mark.begin, context_bytes_in_line);
    keep(mark.end, context_bytes_in_line);
  }
  for (std::size_t i = 0; i < highlights.size(); ++i) {
    if (i > 0 && is_continuation(line.text[i])) is_near[i] = is_near[i - 1];
    if (!is_near[i]) highlights[i] = Highlight::left_out;
  }
}

void write_marked(Markup& out, std::string_view text) {
  out.open("mark");
  for (std::size_t at = text.find_first_of("\t\n"); at != std::string_view::npos; at = text.find_first_of("\t\n")) {
    out.text(text.substr(0, at)).element("i", text[at] == '\t' ? " ⇥ " : "↵");
    text.remove_prefix(at + 1);
  }
  out.text(text).close();
}

void write_run(Markup& out, std::string_view text, Highlight highlight) {
  if (highlight == Highlight::left_out) {
    out.element("i", "…");
  } else if (highlight == Highlight::plain) {
    out.text(text);
  } else if (highlight != Highlight::marked) {
    out.element("span", {{"class", highlight_classes.at(static_cast<std::size_t>(highlight))}}, text);
  } else {
    write_marked(out, text);
  }
}

void write_line(Markup& out, const Line& line, bool is_json) {
  std::vector<Highlight> highlights(line.text.size());
  if (is_json && !store::has_gap(line.text)) colour_json(line.text, highlights);
  std::vector<std::size_t> carets;
  for (const Mark& mark : line.marks) {
    std::ranges::fill(std::span(highlights).subspan(mark.begin, mark.end - mark.begin), Highlight::marked);
    if (mark.begin == mark.end) carets.push_back(mark.begin);
  }
  leave_out_far_bytes(line, highlights);
  // A line's ending is shown only where it is the difference.
  std::size_t size = highlights.size();
  for (const char ending : {'\n', '\r'}) {
    if (size > 0 && line.text[size - 1] == ending && highlights[size - 1] != Highlight::marked) --size;
  }
  auto caret = carets.begin();
  for (std::size_t begin = 0; begin < size || caret != carets.end();) {
    if (caret != carets.end() && std::min(*caret, size) == begin) {
      out.element("mark", {{"class", "caret"}}, "");
      ++caret;
      continue;
    }
    const std::size_t limit = caret == carets.end() ? size : std::min(*caret, size);
    std::size_t end = begin;
    while (end < limit && highlights[end] == highlights[begin]) ++end;
    write_run(out, line.text.substr(begin, end - begin), highlights[begin]);
    begin = end;
  }
}

}  // namespace

void write_listing(Markup& out, std::string_view text, const Marks& marks, bool is_json) {
  std::vector<Line> lines = marked_lines(text, marks);
  choose_lines(lines, !marks.empty());
  out.open("div", {{"class", "listing"}});
  bool is_counted = true;  // After a gap, the numbers would be wrong.
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Line& line = lines[i];
    is_counted = is_counted && !store::has_gap(line.text);
    if (line.is_shown) {
      out.open("div", {{"class", line.marks.empty() ? "line" : "line hit"},
                       {"data-number", is_counted ? std::to_string(i + 1) : ""}});
      write_line(out.open("code"), line, is_json);
      out.close(2);
    } else if (i == 0 || lines[i - 1].is_shown) {
      out.element("div", {{"class", "line"}, {"data-number", "⋮"}}, "");
    }
  }
  out.close();
}

}  // namespace jostle::report::html
