#include "base/format.hpp"
#include "crash/formats.hpp"

namespace jostle::crash {
namespace {

bool is_rust_heading(std::string_view line) {
  return line.starts_with("thread '") && holds_any(line, {" panicked at ", " has overflowed its stack"});
}

/// What comes before `library/` depends on who built the compiler, and on whether its source is installed.
bool is_rust_library(std::string_view file) {
  const std::string path = replaced(std::string(file), "\\", "/");
  return starts_with_any(path, {"/rustc/", "/rust/deps/", "/usr/src/rustc-"}) ||
         holds_any(path, {"library/core/src/", "library/alloc/src/", "library/std/src/"});
}

/// Without the hashes of a full backtrace: `app[e28293b1aa0f68bd]::bill` and `app::bill::hc6b11ce5280834e2`.
std::string without_hashes(std::string_view symbol) {
  const auto is_hash = [](std::string_view text) {
    return text.size() >= 12 && trimmed(text, "0123456789abcdef").empty();
  };
  if (is_hash(after_last(symbol, "::h"))) symbol = before_last(symbol, "::h");
  std::string name;
  for (const std::string& part : split(symbol, "[")) {
    if (!name.empty() && is_hash(before(part, "]"))) {
      name += after(part, "]");
    } else {
      name.append(name.empty() ? "" : "[").append(part);
    }
  }
  return name;
}

/// For a frame with no file: `app::bill` and `<app::Sum as core::ops::Add>::add`, but not `<u8 as
/// core::ops::Add>::add`.
bool is_own_symbol(std::string_view symbol) {
  const std::string_view crate = before(trimmed(symbol, "<&"), "::");
  return holds(symbol, "::") && std::ranges::all_of(crate, is_word_letter) &&
         !is_any(crate, {"std", "core", "alloc", "hashbrown", "__rustc"});
}

/// A frame is `  6: app::bill` or `  6: 0x562f - app::bill`, and with debug information `at ./app.rs:6:34` below.
std::optional<Frame> innermost_own_frame(Lines below_heading) {
  const Lines report = lines_before(below_heading, from_first(below_heading, is_rust_heading));
  const Lines stack = from_first(report, [](auto line) { return line == "stack backtrace:"; });
  for (std::size_t i = 1; i < stack.size(); ++i) {
    if (!is_number(trimmed(before(stack[i], ": ")))) continue;
    const std::string_view text = trimmed(after(stack[i], ": "));
    const std::string symbol = without_hashes(text.starts_with("0x") ? after(text, " - ") : text);
    const std::string_view place = i + 1 < stack.size() ? trimmed(stack[i + 1]) : "";
    if (!place.starts_with("at ")) {
      if (is_own_symbol(symbol)) return Frame{.function = symbol};
    } else if (holds(place, ".rs:") && !is_rust_library(after(place, " "))) {
      return frame_in_file(after(place, " "));
    }
  }
  return std::nullopt;
}

/// The library's messages keep their values in numbers, in quotations and behind a colon.
std::string library_gist(std::string_view message) {
  if (message.starts_with("called `")) return std::string(before(after(message, "`"), "`"));
  return gist(holds(after_last(message, "', "), ".rs:") ? before_last(message, "', ") : message);
}

}  // namespace

/// `thread 'main' panicked at src/main.rs:3:5:` and the message below; before 1.73, `at 'message', src/main.rs:3:5`.
/// The backtrace is left out, so that RUST_BACKTRACE does not change the signature of a panic in the program.
std::optional<Trace> read_rust(Lines lines) {
  lines = from_first(lines, is_rust_heading);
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

/// Many faults end at one line of the standard library. The backtrace tells whose they are, or else the message has to.
std::optional<Trace> read_rust_library(Lines lines) {
  std::optional<Trace> trace = read_rust(lines);
  if (!trace || trace->frames.empty() || !is_rust_library(trace->frames[0].file)) return std::nullopt;
  const Frame place = trace->frames[0];
  const std::optional<Frame> own = innermost_own_frame(from_first(lines, is_rust_heading).subspan(1));
  trace->frames.clear();
  if (!own || own->line.empty()) {
    trace->frames.push_back(
        {.function = formatted("{}:{} \"{}\"", place.function, place.line, library_gist(trace->message)),
         .file = place.file});
  }
  if (own) trace->frames.push_back(*own);
  return trace;
}

}  // namespace jostle::crash
