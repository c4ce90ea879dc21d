#include "crash/formats.hpp"
#include "crash/kinds.hpp"

namespace jostle::crash {
namespace {

bool opens_php_stack(std::string_view line) { return line == "Stack trace:"; }

/// A line of the stack is `#0 /app.php(9): callee(arguments)`, so it names the function of the place before it.
Trace read_exception(std::string_view heading, Lines lines) {
  Trace trace = trace_from_heading(heading);
  const Lines stack = from_first(lines, opens_php_stack);
  if (stack.empty() || stack.size() == lines.size()) return trace;
  std::string location(after_last(lines[lines.size() - stack.size() - 1], " in "));
  for (const std::string_view line : stack.subspan(1)) {
    if (!line.starts_with('#')) break;
    const std::string_view call = after(line, " ");
    const std::string_view function = call == "{main}" ? call : before(after(call, ": "), "(");
    trace.frames.push_back(frame_at(function.starts_with("{closure") ? "{closure}" : function, location,
                                    location.starts_with("[internal")));
    const std::string_view place = before(call, "): ");
    location = std::string(before_last(place, "(")).append(":").append(after_last(place, "("));
  }
  mark_built_ins(trace.frames);
  return trace;
}

/// `message in /app.php on line 5`.
Trace read_fatal_error(std::string_view text) {
  if (text.starts_with("Allowed memory size")) return {.kind = "out of memory", .fatal = true};
  Frame frame = frame_in_file(after_last(before_last(text, " on line "), " in "));
  frame.line = after_last(text, " on line ");
  return {.kind = "Fatal error", .message = std::string(text), .frames = {frame}};
}

/// Symfony's console prints `[Class] message`, and a stack of ` callee() at /app.php:9` in the same order as PHP's.
Trace read_console_exception(Lines lines, Lines stack) {
  const Lines heading = from_last(lines_before(lines, stack), [](auto line) { return line.starts_with("  ["); });
  const std::string_view text = heading.empty() ? "" : after(heading[0], "[");
  Trace trace{.kind = std::string(before(before(text, "]"), " (")), .message = std::string(after(text, "] "))};
  std::string_view location;
  for (const std::string_view line : stack.subspan(1)) {
    if (!holds(line, " at ")) break;
    const std::string_view function = trimmed(before(line, "() at "));
    if (!location.empty())
      trace.frames.push_back(frame_at(holds(function, "{closure") ? "{closure}" : function, location));
    location = after(line, " at ");
  }
  if (!location.empty()) trace.frames.push_back(frame_at("{main}", location));
  mark_built_ins(trace.frames);
  return trace;
}

}  // namespace

std::optional<Trace> read_caught_php(Lines lines) {
  const Lines console = from_first(lines, [](auto line) { return line == "Exception trace:"; });
  const Lines stack = from_first(lines, opens_php_stack);
  if (console.empty() && (stack.empty() || stack.size() == lines.size())) return std::nullopt;
  Trace trace = console.empty() ? read_exception(lines_before(lines, stack).back(), lines)
                                : read_console_exception(lines, console);
  if (!is_class_name(trace.kind)) return std::nullopt;
  // An argument of the wrong type is the caller's mistake, and many callers share one function.
  if (holds(trace.message, ", called in ") && !trace.frames.empty()) trace.frames.front().runtime = true;
  return trace;
}

std::optional<Trace> read_php(Lines lines) {
  lines =
      from_first(lines, [](auto line) { return holds(line, "PHP Fatal error:") || line.starts_with("Fatal error:"); });
  if (lines.empty()) return std::nullopt;
  const std::string_view text = trimmed(after(lines[0], "Fatal error:"));
  if (!text.starts_with("Uncaught "))
    return holds(text, " on line ") ? std::optional(read_fatal_error(text)) : std::nullopt;
  Trace trace = read_exception(after(text, " "), lines);
  // The first cause comes first, and each exception that wraps it follows.
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (!lines[i].starts_with("Next ") || is_generic(trace_from_heading(after(lines[i], " ")))) continue;
    trace = read_exception(after(lines[i], " "), lines.subspan(i));
  }
  return trace;
}

void add_php_quotes(Lines lines, Quotes& quotes) {
  for (const std::string_view line : from_first(lines, opens_php_stack)) {
    if (line.starts_with('#') && holds(after(line, "): "), "(")) quotes.push_back(after(after(line, "): "), "("));
  }
}

}  // namespace jostle::crash
