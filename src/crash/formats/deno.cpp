#include "crash/formats.hpp"
#include "crash/kinds.hpp"

namespace jostle::crash {
namespace {

bool is_deno_heading(std::string_view line) { return line.starts_with("error: Uncaught "); }

Trace read_deno_error(std::string_view heading, Lines below) {
  Trace trace = trace_from_heading(heading);
  for (const std::string_view line : from_first(lines_before(below, from_first(below, opens_cause)), is_node_frame)) {
    if (!is_node_frame(line)) break;
    Frame& frame = trace.frames.emplace_back(read_node_frame(line));
    frame.runtime |= starts_with_any(frame.file, {"ext:", "deno:"});
  }
  if (is_class_name(trace.kind) && (!trace.frames.empty() || trace.kind.ends_with("Error"))) return trace;
  return {.kind = "uncaught value", .message = std::string(trimmed(heading, "\"")), .frames = trace.frames};
}

}  // namespace

/// `error: Uncaught (in promise) TypeError: message`, then the source line, a caret and a stack like Node's.
std::optional<Trace> read_deno(Lines lines) {
  lines = from_first(lines, is_deno_heading);
  if (lines.empty()) return std::nullopt;
  std::string_view heading = after(lines[0], "Uncaught ");
  while (heading.starts_with("(in ")) heading = after(heading, ") ");
  Trace trace = read_deno_error(heading, lines.subspan(1));
  while (is_generic(trace)) {
    lines = from_first(lines.subspan(1), opens_cause);
    if (lines.empty()) break;
    Trace cause = read_deno_error(after(lines[0], ": "), lines.subspan(1));
    if (cause.frames.empty()) break;
    trace = std::move(cause);
  }
  return trace;
}

void add_deno_quotes(Lines lines, Quotes& quotes) {
  lines = from_first(lines, is_deno_heading);
  for (std::size_t i = 1; i + 2 < lines.size(); ++i) {
    if (is_caret(lines[i + 1]) && trimmed(lines[i + 2]).starts_with("at ")) quotes.push_back(lines[i]);
  }
}

}  // namespace jostle::crash
