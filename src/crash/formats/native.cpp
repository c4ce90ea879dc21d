#include "crash/formats.hpp"

namespace jostle::crash {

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
