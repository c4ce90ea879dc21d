#include "base/quantity.hpp"
#include "crash/formats.hpp"
#include "crash/kinds.hpp"

namespace jostle::crash {
namespace {

/// The traceback of an exception group stands behind a margin. Those of its members stand further in.
std::string_view without_margin(std::string_view line) {
  return starts_with_any(line, {"  | ", "  + "}) ? line.substr(4) : line;
}

bool is_python_heading(std::string_view line) {
  return line.ends_with("Traceback (most recent call last):") && !line.starts_with("    ");
}

/// From `  File "app.py", line 3, in main`.
Frame read_python_frame(std::string_view line) {
  const std::string_view file = before_last(after(line, "\""), "\", line ");
  const std::string_view rest = after_last(line, "\", line ");
  return {.function = std::string(after(rest, ", in ")),
          .file = std::string(file),
          .line = std::string(before(rest, ",")),
          .runtime = is_python_runtime(file)};
}

std::optional<Trace> read_traceback(Lines lines) {
  std::vector<Frame> frames;
  for (const std::string_view raw : lines.subspan(1)) {
    const std::string_view line = without_margin(raw);
    if (line.starts_with("  File \"")) {
      frames.push_back(read_python_frame(line));
    } else if (frames.empty()) {
      break;
    } else if (!line.starts_with(' ')) {
      Trace trace = trace_from_heading(line);
      trace.frames.assign(frames.rbegin(), frames.rend());
      return is_class_name(trace.kind) ? std::optional(trace) : std::nullopt;
    } else if (line.starts_with("    ") && frames.back().code.empty()) {
      frames.back().code = trimmed(line);
    }
  }
  return std::nullopt;
}

/// The traceback that the one at the end of `earlier` is chained to by a sentence with this start.
Lines chained_to(Lines earlier, Words starts) {
  if (earlier.size() < 2 || !starts_with_any(without_margin(earlier[earlier.size() - 2]), starts)) return {};
  return from_last(earlier, is_python_heading);
}

/// Of an uncaught exception, Python before 3.13 prints only the last 1,000 frames.
bool lacks_first_frames(Lines traceback) {
  std::uint64_t frames = 0;
  for (const std::string_view raw : traceback) {
    const std::string_view line = without_margin(raw);
    if (line.starts_with("  File \"")) ++frames;
    if (line.starts_with("  [Previous line "))
      frames += whole_number(before(after(line, "repeated "), " ")).value_or(0);
  }
  return frames == 1000;
}

bool is_logged(Lines traceback, Lines earlier) {
  // A traceback starts at the frame that caught the exception.
  const std::vector<Frame> frames = read_traceback(traceback).value_or(Trace()).frames;
  if (!frames.empty() && !is_any(frames.back().function, {"<module>", "_run_module_as_main"}) &&
      !lacks_first_frames(traceback))
    return true;
  for (;;) {
    const Lines cause = chained_to(earlier, {"The above exception", "During handling"});
    if (cause.empty()) break;
    earlier = lines_before(earlier, cause);
  }
  return !earlier.empty() && holds_any(earlier.back(), {"ERROR", "CRITICAL", "Exception ignored"});
}

bool opens_members(std::string_view line) { return line.starts_with("  +-+-"); }
bool is_between_members(std::string_view line) { return line.starts_with("    +--"); }

/// The last exception that has a traceback or members, from its first line.
Lines last_exception(Lines lines) {
  const Lines traceback = from_last(lines, is_python_heading);
  const Lines members = from_last(lines, opens_members);
  if (members.empty() || (!traceback.empty() && traceback.size() < members.size())) return traceback;
  if (!traceback.empty() && holds(traceback[0], "Group Traceback") &&
      from_first(traceback, opens_members).size() == members.size())
    return traceback;
  // The group that `except*` makes of what its clauses raise and leave may have no traceback.
  return lines.last(std::min(members.size() + 1, lines.size()));
}

std::optional<Trace> read_chain(Lines lines, int depth);

/// Moved left by one level, a member looks like an exception that is in no group.
std::optional<Trace> read_member(Lines lines, int depth) {
  std::vector<std::string_view> moved;
  for (const std::string_view line : lines) {
    if (line.starts_with("    ")) moved.push_back(line.substr(2));
  }
  if (std::optional<Trace> raised = read_chain(moved, depth + 1)) return raised;
  // The other line that may stand here counts the members that are left out.
  const std::string_view heading = moved.empty() ? "" : without_margin(moved[0]);
  return is_class_name(before(heading, ": ")) ? std::optional(trace_from_heading(heading)) : std::nullopt;
}

std::optional<Trace> read_with_members(Lines exception, int depth) {
  if (exception.empty() || depth > deepest_group) return std::nullopt;
  std::optional<Trace> trace =
      is_python_heading(exception[0]) ? read_traceback(exception) : trace_from_heading(without_margin(exception[0]));
  Lines rule = from_first(exception, opens_members);
  // The rule that closes a group has no number.
  while (trace && !rule.empty() && holds(trimmed(rule[0]), " ")) {
    const Lines below = rule.subspan(1);
    rule = from_first(below, is_between_members);
    if (auto member = read_member(lines_before(below, rule), depth)) add_member(*trace, std::move(*member));
  }
  return trace;
}

/// The last exception or, if that is a generic wrapper, its cause.
std::optional<Trace> read_chain(Lines lines, int depth) {
  Lines exception = last_exception(lines);
  std::optional<Trace> trace = read_with_members(exception, depth);
  while (trace && trace->members.empty() && is_generic(*trace)) {
    lines = lines_before(lines, exception);
    if (lines.size() < 2 || !without_margin(lines[lines.size() - 2]).starts_with("The above exception")) break;
    exception = last_exception(lines);
    std::optional<Trace> cause = read_with_members(exception, depth);
    if (!cause) break;
    trace = std::move(cause);
  }
  return trace;
}

/// How far in the text of a line starts, whatever margins it has. A blank line is further in than any other.
std::size_t indentation(std::string_view line) { return line.find_first_not_of(" |"); }

/// `app.py:3: DeprecationWarning: message`.
bool is_python_warning(std::string_view line) {
  return before(after(line, ": "), ": ").ends_with("Warning") && ends_in_line_number(before(line, ": "));
}

}  // namespace

bool is_python_runtime(std::string_view file) {
  if (holds_any(file, {"-packages/simplejson/", "-packages/json5/", "-packages/ijson/"})) return true;
  return file.starts_with("<frozen ") || (holds_any(file, {"/lib/python", "/lib64/python", "/lib/pypy", "\\Lib\\"}) &&
                                          !holds_any(file, {"site-packages", "dist-packages"}));
}

std::optional<Trace> read_python(Lines lines) {
  const Lines last = from_last(lines, is_python_heading);
  std::optional<Trace> trace = last.empty() ? std::nullopt : read_traceback(last);
  if (!trace) return std::nullopt;
  Lines earlier = lines_before(lines, last);
  const bool logged = is_logged(last, earlier);
  while (is_generic(*trace)) {
    const Lines block = chained_to(earlier, {"The above exception"});
    std::optional<Trace> cause = block.empty() ? std::nullopt : read_traceback(block);
    if (!cause) break;
    trace = std::move(cause);
    earlier = lines_before(earlier, block);
  }
  trace->logged = logged;
  return trace;
}

std::optional<Trace> read_python_group(Lines lines) {
  if (from_first(lines, opens_members).empty()) return std::nullopt;
  std::optional<Trace> group = read_chain(lines, 0);
  if (!group || group->members.empty()) return std::nullopt;
  const Lines last = last_exception(lines);
  group->logged = is_logged(last, lines_before(lines, last));
  return group;
}

void add_python_quotes(Lines lines, Quotes& quotes) {
  std::size_t frame_indentation = std::string_view::npos;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = lines[i];
    if (trimmed(line, " |").starts_with("File \"") && holds(line, "\", line ")) {
      frame_indentation = indentation(line);
    } else if (indentation(line) > frame_indentation) {
      quotes.push_back(line);
    } else {
      frame_indentation = std::string_view::npos;
      if (i > 0 && line.starts_with("  ") && is_python_warning(lines[i - 1])) quotes.push_back(line);
    }
  }
}

}  // namespace jostle::crash
