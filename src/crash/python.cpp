#include "crash/formats.hpp"
#include "crash/kinds.hpp"

namespace jostle::crash {
namespace {

/// The traceback of an exception group stands behind a margin. Those of its members, further in, are left alone.
std::string_view without_margin(std::string_view line) {
  return starts_with_any(line, {"  | ", "  + "}) ? line.substr(4) : line;
}

bool is_python_heading(std::string_view line) {
  return line.ends_with("Traceback (most recent call last):") && !line.starts_with("    ");
}

bool is_python_runtime(std::string_view file) {
  if (holds_any(file, {"-packages/simplejson/", "-packages/json5/", "-packages/ijson/"})) return true;
  return file.starts_with("<frozen ") || (holds_any(file, {"/lib/python", "/lib64/python", "/lib/pypy", "\\Lib\\"}) &&
                                          !holds_any(file, {"site-packages", "dist-packages"}));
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
      Trace trace = headed(line);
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
  if (earlier.size() < 2 || !starts_with_any(earlier[earlier.size() - 2], starts)) return {};
  return from_last(earlier, is_python_heading);
}

Lines lines_before(Lines all, Lines part) { return {all.begin(), part.begin()}; }

bool is_logged(const Trace& trace, Lines earlier) {
  // A traceback starts at the frame that caught the exception.
  if (!is_any(trace.frames.back().function, {"<module>", "_run_module_as_main"})) return true;
  for (;;) {
    const Lines cause = chained_to(earlier, {"The above exception", "During handling"});
    if (cause.empty()) break;
    earlier = lines_before(earlier, cause);
  }
  return !earlier.empty() && holds_any(earlier.back(), {"ERROR", "CRITICAL", "Exception ignored"});
}

}  // namespace

std::optional<Trace> read_python(Lines lines) {
  const Lines last = from_last(lines, is_python_heading);
  std::optional<Trace> trace = last.empty() ? std::nullopt : read_traceback(last);
  if (!trace) return std::nullopt;
  Lines earlier = lines_before(lines, last);
  const bool logged = is_logged(*trace, earlier);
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

}  // namespace jostle::crash
