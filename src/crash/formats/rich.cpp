#include <array>

#include "crash/formats.hpp"
#include "crash/kinds.hpp"

// Python's tracebacks as Rich draws them, for Typer among others. A box has round, square or ASCII corners, and its
// lines are wrapped or cut to its width.
namespace jostle::crash {
namespace {

constexpr auto box_tops = std::to_array<std::string_view>({"╭─", "┌─", "+-"});
constexpr auto box_sides = std::to_array<std::string_view>({"│", "|"});

/// The one of the marks that the text starts with, or nothing.
std::string_view leading(std::string_view text, Lines marks) {
  const Lines found = from_first(marks, [&](auto mark) { return text.starts_with(mark); });
  return found.empty() ? "" : found[0];
}

bool opens_box(std::string_view line, std::string_view title) {
  return !leading(trimmed(line), box_tops).empty() && holds(line, title);
}

bool opens_traceback(std::string_view line) { return opens_box(line, " Traceback "); }
bool opens_member(std::string_view line) { return opens_box(line, " Sub-exception "); }

/// What is between the sides of the box that the first line opens.
std::vector<std::string_view> inside_box(Lines box) {
  std::vector<std::string_view> inside;
  for (const std::string_view line : box.subspan(1)) {
    std::string_view row = trimmed(line);
    const std::string_view side = leading(row, box_sides);
    if (side.empty()) break;
    row.remove_prefix(std::min(side.size() + 1, row.size()));
    if (row.ends_with(side)) row.remove_suffix(side.size());
    inside.push_back(row);
  }
  return inside;
}

/// The line that failed has a pointer, which an ASCII stream gets as an escape.
bool is_pointed_at(std::string_view row) { return starts_with_any(row, {"❱ ", "> ", "\\u2771 "}); }

/// Not source, a box of variables or a gap.
bool names_frame(std::string_view row) {
  return !row.empty() && !is_pointed_at(row) && !starts_with_any(row, {" ", "╭", "┌", "│", "╰", "└", "+-", "|"});
}

std::string without_blanks(std::string_view text) { return replaced(std::string(text), " ", ""); }

/// From `app.py:3 in main`, or `in main:3` for code that has no file, without the blanks, since wrapping takes some.
/// The source is left out, so that the width does not change a signature.
std::optional<Frame> read_rich_frame(std::string_view text) {
  const std::string_view rest = after_last(text, ":");
  if (text.starts_with("in") && is_number(rest))
    return Frame{.function = std::string(before_last(text, ":").substr(2)), .line = std::string(rest), .runtime = true};
  if (!is_number(before(rest, "in")) || after(rest, "in").empty()) return std::nullopt;
  const std::string_view file = before_last(text, ":");
  return Frame{.function = std::string(after(rest, "in")),
               .file = std::string(file),
               .line = std::string(before(rest, "in")),
               .runtime = file.starts_with("<frozen") || is_python_runtime(file)};
}

std::vector<Frame> read_rich_frames(Lines rows) {
  // No name of a file is this long, so that hostile text stays cheap.
  constexpr std::size_t longest_name = 4096;
  std::vector<Frame> frames;
  std::string name;
  const auto finish = [&] {
    std::optional<Frame> frame = read_rich_frame(name);
    if (frame) frames.push_back(std::move(*frame));
    return frame.has_value();
  };
  for (const std::string_view row : rows) {
    if (!names_frame(row)) {
      finish();
      name.clear();
      continue;
    }
    // No gap comes before a frame that has no file.
    if (starts_with_any(row, {"<", "in "}) && finish()) name.clear();
    if (name.size() < longest_name) name += without_blanks(row);
  }
  finish();
  std::ranges::reverse(frames);
  return frames;
}

bool is_box_line(std::string_view line) { return !names_frame(trimmed(line)); }

std::optional<Trace> read_rich_chain(Lines lines, int depth);

/// The lines hold one exception: its box if it was raised, its heading, and a box for each member.
std::optional<Trace> read_rich_exception(Lines lines, int depth) {
  const Lines heading = from_first(lines, [](auto line) { return !is_box_line(line); });
  if (heading.empty() || depth > deepest_group) return std::nullopt;
  Trace trace = trace_from_heading(trimmed(heading[0]));
  if (!is_class_name(trace.kind)) return std::nullopt;
  if (trace.message.empty() && holds(heading[0], ":") && heading.size() > 1) trace.message = trimmed(heading[1]);
  if (opens_traceback(lines[0])) trace.frames = read_rich_frames(inside_box(lines));
  for (Lines box = from_first(heading, opens_member); !box.empty(); box = from_first(box.subspan(1), opens_member)) {
    if (auto member = read_rich_chain(inside_box(box), depth + 1)) add_member(trace, std::move(*member));
  }
  return trace;
}

/// The last exception or, if that is a generic wrapper, its cause.
std::optional<Trace> read_rich_chain(Lines lines, int depth) {
  Lines exception = from_last(lines, opens_traceback);
  if (exception.empty()) return read_rich_exception(lines, depth);
  std::optional<Trace> trace = read_rich_exception(exception, depth);
  while (trace && trace->members.empty() && is_generic(*trace)) {
    lines = lines_before(lines, exception);
    exception = from_last(lines, opens_traceback);
    if (from_first(exception, [](auto line) { return trimmed(line).starts_with("The above "); }).empty()) break;
    std::optional<Trace> cause = read_rich_exception(exception, depth);
    if (!cause) break;
    trace = std::move(cause);
  }
  return trace;
}

/// `clause` is what follows `except`. In a narrow box it may be cut before its colon.
bool catches(std::string_view clause, std::string_view kind) {
  return starts_with_any(clause, {":", "Exception", "BaseException"}) || holds(clause, kind) ||
         (!clause.empty() && kind.starts_with(clause));
}

/// Typer's tracebacks start in the command's function, as a caught one may. But the outermost frame of a caught one is
/// in the `try`, so its source may show a handler for it that is sure to exit.
bool shows_its_handler(Lines exception) {
  const std::vector<std::string_view> rows = inside_box(exception);
  std::string source;
  for (const std::string_view row : from_first(rows, is_pointed_at)) {
    if (trimmed(row).empty() || names_frame(row)) break;
    source += without_blanks(row) + '\n';
  }
  const std::string_view handler = after(source, "except");
  const std::string body = lower_case(after(handler, "\n"));
  if (holds(source, "try:") || !holds(body, "exit(") || holds_any(before(body, "exit("), {"if", "except:"}))
    return false;
  const std::optional<Trace> trace = read_rich_exception(exception, deepest_group);
  return trace && catches(before(handler, "\n"), trace->kind);
}

}  // namespace

std::optional<Trace> read_rich(Lines lines) {
  const Lines last = from_last(lines, opens_traceback);
  std::optional<Trace> trace = last.empty() ? std::nullopt : read_rich_chain(lines, 0);
  if (!trace || trace->frames.empty()) return std::nullopt;
  // RichHandler draws the box in the column of its messages.
  trace->logged = last[0].starts_with(' ') || shows_its_handler(last);
  return trace;
}

void add_rich_quotes(Lines lines, Quotes& quotes) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (!holds(lines[i], " Traceback ")) continue;
    // It may be inside the boxes of groups, whose sides take the same bytes in each line.
    std::size_t margin = std::string_view::npos;
    for (const std::string_view top : box_tops) margin = std::min(margin, lines[i].find(top));
    while (i + 1 < lines.size() && margin < lines[i + 1].size() &&
           !leading(lines[i + 1].substr(margin), box_sides).empty()) {
      const std::string_view row = after(lines[++i].substr(margin), " ");
      if (!names_frame(row)) quotes.push_back(row);
    }
  }
}

}  // namespace jostle::crash
