#include "crash/formats.hpp"

namespace jostle::crash {
namespace {

bool is_go_runtime(std::string_view function) {
  return starts_with_any(
      function, {"runtime.", "runtime/", "internal/", "encoding/", "reflect.", "strconv.", "strings.", "bytes.",
                 "sort.", "slices.", "log.", "net/http.", "math/", "time.", "regexp.", "sync.", "fmt."});
}

/// A frame is two lines: `main.f(arguments)` and `\t/app.go:3 +0x1d`.
std::vector<Frame> read_goroutine(Lines lines) {
  std::vector<Frame> frames;
  for (std::size_t i = 1; i + 1 < lines.size() && !lines[i].empty(); ++i) {
    if (!lines[i].ends_with(')') || !lines[i + 1].starts_with('\t')) continue;
    const std::string_view function = before_last(lines[i], "(");
    if (function == "panic") {
      frames.clear();  // Those were the deferred calls that it ran.
    } else {
      frames.push_back(frame_at(base_name(function), before(trimmed(lines[i + 1]), " +0x"), is_go_runtime(function)));
    }
  }
  return frames;
}

}  // namespace

std::optional<Trace> read_go(Lines lines) {
  Lines report = from_first(lines, [](auto line) { return starts_with_any(line, {"panic: ", "fatal error: "}); });
  const bool logged = report.empty();
  if (logged) report = from_first(lines, [](auto line) { return holds(line, "panic"); });
  const Lines goroutine =
      from_first(report, [](auto line) { return line.starts_with("goroutine ") && line.ends_with("]:"); });
  if (goroutine.empty()) return std::nullopt;
  Trace trace{.kind = "panic", .message = std::string(after(report[0], ": ")), .frames = read_goroutine(goroutine)};
  if (report[0].starts_with("fatal error: ")) {
    trace.kind = gist(trace.message);
    trace.fatal = true;
  } else if (holds(report[0], "runtime error: ")) {
    trace.kind = "runtime error: " + gist(before(after(report[0], "runtime error: "), " ["));
    trace.fatal = holds(report[0], "invalid memory address");
  } else if (holds(report[0], "interface conversion: ")) {
    trace.kind = "runtime error: interface conversion";
  }
  trace.logged = logged;
  return trace;
}

}  // namespace jostle::crash
