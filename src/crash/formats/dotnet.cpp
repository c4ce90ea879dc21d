#include "crash/formats.hpp"

namespace jostle::crash {
namespace {

bool is_dotnet_frame(std::string_view line) { return starts_with_any(line, {"  at ", "   at "}); }

/// From .NET's `at A.B(Int32 n) in /a.cs:line 3`, or Mono's `at A.B (Int32 n) [0x0001c] in /a.cs:3`.
Frame read_dotnet_frame(std::string_view line) {
  const std::string_view text = after(line, "at ");
  const std::string_view function = trimmed(before(text, "("));
  Frame frame{
      .function = std::string(function),
      .runtime = function.empty() || starts_with_any(function, {"System.", "Microsoft.", "Mono.", "Newtonsoft."})};
  const std::string_view number = trimmed(after_last(text, ":"), "line ");
  if (is_number(number) && number != "0") {
    frame.line = number;
  } else if (holds(text, ") [0x")) {
    // Without symbols there is only the offset in the method's code.
    frame.line = std::string("IL_").append(before(after(text, ") [0x"), "]"));
  }
  return frame;
}

bool is_logged_dotnet_heading(std::string_view line) {
  return is_class_name(before(line, ": ")) && before(line, ": ").ends_with("Exception");
}

/// The lines from the one with the exception's name, and that line from the name on.
std::pair<Lines, std::string_view> find_uncaught(Lines lines) {
  for (const std::string_view mark :
       {"[ERROR] FATAL UNHANDLED EXCEPTION:", "Unhandled exception.", "Unhandled Exception:"}) {
    const Lines report = from_first(lines, [&](auto line) { return line.starts_with(mark); });
    if (report.empty()) continue;
    const std::string_view heading = trimmed(after(report[0], mark));
    return heading.empty() && report.size() > 1 ? std::pair(report.subspan(1), report[1]) : std::pair(report, heading);
  }
  return {from_first(lines, [](auto line) { return line == "Stack overflow."; }), "System.StackOverflowException"};
}

}  // namespace

std::optional<Trace> read_dotnet(Lines lines) {
  auto [report, heading] = find_uncaught(lines);
  const bool logged = report.empty();
  if (logged) report = from_first(lines, is_logged_dotnet_heading);
  if (report.empty()) return std::nullopt;
  Trace trace = trace_from_heading(logged ? report[0] : heading);
  for (const std::string_view line : report) {
    if (is_dotnet_frame(line)) trace.frames.push_back(read_dotnet_frame(line));
    if (line.starts_with("Repeated ")) trace.frames.clear();
    // An overflow's cycle is printed once, between two rules. A second round shows it as one.
    if (line.starts_with("--------") && !trace.frames.empty()) {
      const std::vector<Frame> cycle = trace.frames;
      trace.frames.insert(trace.frames.end(), cycle.begin(), cycle.end());
      break;
    }
  }
  trace.logged = logged;
  return trace.frames.empty() && (logged || !is_logged_dotnet_heading(trace.kind)) ? std::nullopt
                                                                                   : std::optional(trace);
}

}  // namespace jostle::crash
