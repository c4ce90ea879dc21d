#include "crash/formats.hpp"

namespace jostle::crash {

/// `thread 'main' panicked at src/main.rs:3:5:` and the message below; before 1.73, `at 'message', src/main.rs:3:5`.
/// The backtrace is left out, so that RUST_BACKTRACE does not change a signature.
std::optional<Trace> read_rust(Lines lines) {
  lines = from_first(lines, [](auto line) {
    return line.starts_with("thread '") && holds_any(line, {" panicked at ", " has overflowed its stack"});
  });
  if (lines.empty()) return std::nullopt;
  if (!holds(lines[0], " panicked at ")) return Trace{.kind = "stack overflow", .fatal = true};
  std::string_view location = trimmed(after(lines[0], " panicked at "), ":");
  std::string_view message = lines.size() > 1 ? lines[1] : "";
  if (location.starts_with('\'')) {
    message = location.substr(1);
    const Lines end = from_first(lines, [](auto line) { return holds(after_last(line, "', "), ".rs:"); });
    location = end.empty() ? "" : after_last(end[0], "', ");
  }
  return Trace{.kind = "panic", .message = std::string(message), .frames = {frame_in_file(location)}};
}

std::optional<Trace> read_terminate(Lines lines) {
  const Lines gnu =
      from_last(lines, [](auto line) { return holds(line, "terminate called after throwing an instance"); });
  if (!gnu.empty()) {
    return Trace{.kind = std::string(before_last(after(gnu[0], "instance of '"), "'")),
                 .message = std::string(gnu.size() > 1 ? trimmed(after(gnu[1], "what():")) : "")};
  }
  const Lines llvm = from_last(lines, [](auto line) { return holds(line, " uncaught exception of type "); });
  if (llvm.empty()) return std::nullopt;
  const std::string_view text = after(llvm[0], " uncaught exception of type ");
  return Trace{.kind = std::string(before(text, ": ")), .message = std::string(after(text, ": "))};
}

/// glibc's ``app: app.c:3: int main(): Assertion `n > 0' failed.``, or `Assertion failed: (n > 0), function main, ...`.
std::optional<Trace> read_assertion(Lines lines) {
  lines = from_last(lines, [](auto line) {
    return (holds(line, ": Assertion ") && line.ends_with("' failed.")) || line.starts_with("Assertion failed: ");
  });
  if (lines.empty()) return std::nullopt;
  Frame frame;
  if (lines[0].starts_with("Assertion failed: ")) {
    frame.function = before(after(lines[0], ", function "), ",");
    frame.code = before(before(after(lines[0], ": "), ", function "), ", file ");
  } else {
    const std::string_view declaration = before(after_last(before(lines[0], ": Assertion "), ": "), "(");
    frame.function = declaration.substr(declaration.rfind(' ') + 1);
    frame.code = before_last(after(lines[0], ": Assertion ").substr(1), "' failed.");
  }
  return Trace{.kind = "assertion failed", .frames = {frame}, .fatal = true};
}

}  // namespace jostle::crash
