#include "crash/formats.hpp"
#include "crash/kinds.hpp"

namespace jostle::crash {
namespace {

bool is_bun_footer(std::string_view line) { return line.starts_with("Bun v") && line.ends_with(')'); }
bool is_bun_frame(std::string_view line) { return line.starts_with("      at "); }

/// `12 | source`.
bool is_bun_source(std::string_view line) { return holds(line, " |") && is_number(trimmed(before(line, " |"))); }

/// For an error with no source above it: `TypeError: message`, `ENOENT: message`, `error: value` or a bare `error`.
bool is_bun_heading(std::string_view line) {
  const std::string_view name = before(line, ": ");
  return name == "error" ||
         (is_class_name(name) && (name.ends_with("Error") || (name.starts_with('E') && name == upper_case(name))));
}

/// The last error that has a stack, and whatever is between it and the stack before.
Lines last_with_stack(Lines lines) {
  const Lines last_frame = from_last(lines, is_bun_frame);
  if (last_frame.empty()) return lines.first(0);
  lines = lines.first(lines.size() - last_frame.size() + 1);
  const Lines above_stack = lines_before(lines, from_last(lines, [](auto line) { return !is_bun_frame(line); }));
  const Lines earlier_frame = from_last(above_stack, is_bun_frame);
  return earlier_frame.empty() ? lines : lines.subspan(above_stack.size() - earlier_frame.size() + 1);
}

/// The lines from the one below the quoted source and its caret, or none.
Lines below_source(Lines error) {
  const auto source =
      std::ranges::adjacent_find(error, [](auto line, auto next) { return is_bun_source(line) && is_caret(next); });
  return {source == error.end() ? source : source + 2, error.end()};
}

Trace read_bun_error(Lines error) {
  Lines heading = below_source(error);
  if (heading.empty()) heading = from_last(error, is_bun_heading);
  Trace trace = trace_from_heading(heading.empty() ? "error" : heading[0]);
  // Bun lists no frame for its parser, which is what tells a refusal from another SyntaxError.
  if (trace.kind == "SyntaxError" && holds(trace.message, "JSON"))
    trace.frames.push_back({.function = "JSON.parse", .runtime = true});
  for (const std::string_view line : from_first(error, is_bun_frame)) {
    Frame& frame = trace.frames.emplace_back(read_node_frame(line));
    frame.runtime |=
        is_number(frame.file) || frame.file == "unknown" || starts_with_any(frame.file, {"bun:", "internal:"});
  }
  if (trace.kind == "error" || !is_class_name(trace.kind))
    trace.kind = trace.frames.empty() ? "uncaught value" : "Error";
  return trace;
}

/// Bun prints a cause below its wrapper just as it prints one error after another. Only the source tells which it is.
bool names_a_cause(Lines error) {
  return std::ranges::any_of(error, [](auto line) { return is_bun_source(line) && holds(line, "cause"); });
}

}  // namespace

/// `console.error` prints an error in the same way, but only an uncaught one is followed by Bun's version.
std::optional<Trace> read_bun(Lines lines) {
  const Lines footer = from_last(lines, is_bun_footer);
  lines = lines_before(lines, footer);
  const Lines error = last_with_stack(lines);
  if (footer.empty() && below_source(error).empty()) return std::nullopt;
  const Lines rest(error.end(), lines.end());
  if (!footer.empty() && (error.empty() || !from_last(rest, is_bun_heading).empty())) return read_bun_error(rest);

  Trace trace = read_bun_error(error);
  if (const Lines earlier = last_with_stack(lines_before(lines, error)); names_a_cause(earlier)) {
    if (Trace wrapper = read_bun_error(earlier); !is_generic(wrapper)) trace = std::move(wrapper);
  }
  trace.logged = footer.empty();
  return trace;
}

void add_bun_quotes(Lines lines, Quotes& quotes) {
  const Lines end = from_last(lines, [](auto line) { return is_bun_frame(line) || is_bun_footer(line); });
  if (end.empty()) return;
  for (std::size_t caret = 0; caret + end.size() < lines.size(); ++caret) {
    if (!is_caret(lines[caret])) continue;
    for (std::size_t i = caret; i > 0 && is_bun_source(lines[i - 1]); --i) quotes.push_back(lines[i - 1]);
  }
}

}  // namespace jostle::crash
