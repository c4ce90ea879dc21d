#include "base/format.hpp"
#include "crash/formats.hpp"

namespace jostle::crash {
namespace {

bool is_sanitizer_frame(std::string_view line) {
  return trimmed(line).starts_with('#') && is_number(before(after(line, "#"), " "));
}

bool is_sanitizer_runtime(std::string_view function, std::string_view location) {
  return starts_with_any(function, {"__", "std::", "operator new", "operator delete", "_start"}) ||
         is_any(function, {"malloc", "calloc", "realloc", "free", "memcpy", "memmove", "memset", "memcmp", "strlen",
                           "strcpy", "strncpy", "strcat", "strcmp", "strdup", "printf_common", "abort", "raise"}) ||
         holds_any(location, {"sanitizer_common", "libsanitizer", "compiler-rt", "/libc.so", "/libasan.so", "sysdeps/",
                              "/libstdc++", "/include/c++/"});
}

/// From `#0 0x55c6 in f(int) /app.c:7:3`, or `#0 0x55c6 (/app+0x2180)` where there are no symbols.
Frame read_sanitizer_frame(std::string_view line) {
  std::string_view text = after(before(trimmed(line), " (BuildId"), " ");
  if (text.starts_with("0x")) text = trimmed(after(text, " "));
  if (text.starts_with("in ")) text = after(text, " ");
  if (text.starts_with('(') && text.ends_with(')') && holds(text, "+0x")) {
    const std::string_view module = trimmed(before_last(text, "+0x"), "(");
    return {.function = formatted("{}+{}", base_name(module), trimmed(after_last(text, "+0x"), ")")),
            .runtime = is_sanitizer_runtime("", module)};
  }
  // ThreadSanitizer names the module after the source.
  if (text.ends_with(')') && ends_in_line_number(before_last(text, " ("))) text = before_last(text, " (");
  const std::string_view location = after_last(text, " ");
  std::string_view function = before_last(text, " ");
  if (holds(function, "(anonymous namespace)::")) function = after(function, "(anonymous namespace)::");
  function = before(before(function, "("), "<");
  return frame_at(function, location, is_sanitizer_runtime(function, location));
}

std::vector<Frame> first_stack(Lines lines) {
  std::vector<Frame> frames;
  for (const std::string_view line : from_first(lines, is_sanitizer_frame)) {
    if (!is_sanitizer_frame(line)) break;
    frames.push_back(read_sanitizer_frame(line));
  }
  return frames;
}

/// UBSan's `app.c:3:7: runtime error: signed integer overflow: ...`. Go has the words too, but no place before them.
bool is_undefined_behaviour(std::string_view line) {
  const std::string_view location = before(line, ": runtime error: ");
  return location != line && ends_in_line_number(location) && ends_in_line_number(before_last(location, ":"));
}

bool is_report(std::string_view line) {
  const std::string_view reporter = before(after(line, holds(line, "ERROR: ") ? "ERROR: " : "WARNING: "), ": ");
  return starts_with_any(line, {"==", "WARNING: "}) && reporter.ends_with("Sanitizer") && is_class_name(reporter);
}

}  // namespace

std::optional<Trace> read_sanitizer(Lines lines) {
  if (const Lines report = from_first(lines, is_report); !report.empty()) {
    const std::string_view text = after(report[0], ": ");
    const std::string what = gist(before(before(after(text, ": "), " on "), " in "));
    return Trace{.kind = formatted("{}: {}", before(text, ": "), what), .frames = first_stack(report), .fatal = true};
  }
  lines = from_first(lines, is_undefined_behaviour);
  if (lines.empty()) return std::nullopt;
  const std::string_view message = after(lines[0], ": runtime error: ");
  // A conversion's message starts with the value, which may be a word: inf or nan.
  const std::string what = holds(message, " is outside the range") ? "value outside the range" : gist(message);
  return Trace{.kind = "UndefinedBehaviorSanitizer: " + what,
               .frames = {frame_in_file(before(lines[0], ": runtime error: "))},
               .fatal = true};
}

}  // namespace jostle::crash
