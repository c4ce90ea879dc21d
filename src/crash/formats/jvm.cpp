#include <charconv>

#include "crash/formats.hpp"
#include "crash/kinds.hpp"

namespace jostle::crash {
namespace {

bool is_jvm_frame(std::string_view line) { return line.starts_with("\tat "); }

/// From `\tat java.base/java.util.List.get(List.java:3)`.
Frame read_jvm_frame(std::string_view line) {
  const std::string_view function = base_name(before(after(line, "at "), "("));
  const bool runtime =
      starts_with_any(function, {"java.", "javax.", "jakarta.json.", "jdk.", "sun.", "com.sun.", "kotlin.", "kotlinx.",
                                 "scala.", "clojure.", "com.fasterxml.", "tools.jackson.", "com.google.gson.",
                                 "org.json.", "com.squareup.moshi."});
  return frame_at(function, before(after(line, "("), ")"), runtime);
}

/// A cause ends with `... 3 more`: the outermost frames that it shares with the exception that wraps it.
Trace read_exception(std::string_view heading, Lines below, const std::vector<Frame>& wrapper) {
  Trace trace = trace_from_heading(heading);
  for (const std::string_view line : below) {
    if (is_jvm_frame(line)) {
      trace.frames.push_back(read_jvm_frame(line));
    } else if (line.starts_with("\t... ")) {
      std::size_t shared = 0;
      std::from_chars(line.data() + 5, line.data() + line.size(), shared);
      const std::span<const Frame> outermost = std::span(wrapper).last(std::min(shared, wrapper.size()));
      trace.frames.insert(trace.frames.end(), outermost.begin(), outermost.end());
    } else if (!trace.frames.empty()) {
      break;
    }
  }
  return trace;
}

bool is_logged_jvm_heading(std::string_view line) {
  const std::string_view name = before(line, ": ");
  return is_class_name(name) && holds(name, ".") && holds_any(name, {"Exception", "Error"});
}

}  // namespace

std::optional<Trace> read_jvm(Lines lines) {
  Lines report = from_first(lines, [](auto line) { return holds(after(line, "Exception in thread \""), "\" "); });
  const bool logged = report.empty();
  if (logged && !from_first(lines, is_jvm_frame).empty()) report = from_first(lines, is_logged_jvm_heading);
  if (report.empty()) return std::nullopt;
  const std::string_view heading = logged ? report[0] : after(after(report[0], "in thread \""), "\" ");
  Trace trace = read_exception(heading, report.subspan(1), {});
  while (is_generic(trace)) {
    report = from_first(report.subspan(1), opens_cause);
    if (report.empty()) break;
    trace = read_exception(after(report[0], ": "), report.subspan(1), trace.frames);
  }
  trace.logged = logged;
  return trace;
}

}  // namespace jostle::crash
