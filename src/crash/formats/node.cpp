#include "crash/formats.hpp"

namespace jostle::crash {
namespace {

bool is_node_footer(std::string_view line) { return line.starts_with("Node.js v"); }

/// `TypeError: message`, `Error [ERR_X]: message` or a bare `Error`.
bool is_node_heading(std::string_view line) {
  const std::string_view name = before(before(line, ": "), " [");
  return is_class_name(name) && (name != line || name.ends_with("Error"));
}

/// Before an uncaught error, Node prints the place of the throw, its source line and a caret.
void add_source_line(Trace& trace, std::string_view location, std::string_view code) {
  const Frame thrown = frame_in_file(location);
  if (trace.frames.empty()) trace.frames.push_back(thrown);
  const auto frame = std::ranges::find_if(trace.frames, [&](const Frame& candidate) {
    return candidate.file == thrown.file && before(candidate.line, ":") == thrown.line;
  });
  // A minified program is one line, which tells nothing.
  constexpr std::size_t longest_source_line = 200;
  if (frame != trace.frames.end() && code.size() <= longest_source_line) frame->code = trimmed(code);
}

}  // namespace

bool is_node_frame(std::string_view line) { return line.starts_with("    at "); }

Frame read_node_frame(std::string_view line) {
  std::string_view text = trimmed(after(line, "at "), " {");
  if (text.starts_with("async ")) text = after(text, " ");
  const bool named = text.ends_with(')');
  const std::string_view location = named ? before_last(after(text, " ("), ")") : text;
  const bool runtime = starts_with_any(location, {"node:", "internal/", "<anonymous>", "native", "index "}) ||
                       holds(location, "node_modules/json5/");
  return frame_at(named ? before(text, " (") : "<anonymous>", location, runtime);
}

std::optional<Trace> read_node(Lines lines) {
  const bool has_footer = !from_last(lines, is_node_footer).empty();
  const Lines from_caret = from_last(lines, is_caret);
  const std::size_t caret = lines.size() - from_caret.size();
  const bool has_source = !from_caret.empty() && caret >= 2 && ends_in_line_number(lines[caret - 2]);
  const Lines report = has_source ? from_caret : lines;
  const Lines stack = from_first(report, is_node_frame);
  if (stack.empty() && !has_footer) return std::nullopt;

  const Lines head = report.first(report.size() - stack.size());
  Lines heading =
      from_first(head, [](auto line) { return is_node_heading(line) && holds(before(line, ": "), "Error"); });
  if (heading.empty()) heading = from_first(head, is_node_heading);
  Trace trace =
      heading.empty() || stack.empty() ? Trace{.kind = "uncaught value"} : trace_from_heading(heading.front());
  for (const std::string_view line : stack) {
    if (!is_node_frame(line)) break;
    trace.frames.push_back(read_node_frame(line));
  }
  if (has_source) add_source_line(trace, lines[caret - 2], lines[caret - 1]);
  trace.logged = !has_footer && !has_source;
  return trace;
}

void add_node_quotes(Lines lines, Quotes& quotes) {
  const Lines end = from_last(lines, [](auto line) { return is_node_frame(line) || is_node_footer(line); });
  if (end.empty()) return;
  // Node's underline has a limit, and a caret beyond it is left out.
  constexpr std::size_t longest_underline = 1020;
  for (std::size_t i = 1; i + end.size() < lines.size(); ++i) {
    const bool underlined =
        is_caret(lines[i + 1]) || (lines[i].size() > longest_underline && trimmed(lines[i + 1]).empty());
    if (underlined && ends_in_line_number(lines[i - 1])) quotes.push_back(lines[i]);
  }
}

}  // namespace jostle::crash
