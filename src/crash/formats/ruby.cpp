#include "crash/formats.hpp"
#include "crash/reason/statement.hpp"

namespace jostle::crash {
namespace {

/// `app.rb:3:in 'main': ...`; before Ruby 3.4, the name opens with a backtick.
bool is_ruby_report(std::string_view line) { return ends_in_line_number(before(line, ":in ")) && holds(line, "': "); }

/// `app.rb:3:in 'main': message (KeyError)`.
bool is_ruby_heading(std::string_view line) {
  return is_ruby_report(line) && line.ends_with(')') && is_class_name(trimmed(after_last(line, " ("), ")"));
}

/// With an empty message Ruby prints just the class, or `unhandled exception` for a RuntimeError. A handler may print
/// a place and any one word, so a class has to look like one.
bool is_heading_without_message(std::string_view line) {
  const std::string_view text = after(line, "': ");
  return is_ruby_report(line) &&
         (text == "unhandled exception" || (is_class_name(text) && holds_any(text, {"Error", "Exception", "::"})));
}

Frame read_ruby_frame(std::string_view text) {
  const std::string_view location = before(text, ":in ");
  const bool runtime = location.starts_with("<internal:") || holds(location, "/gems/json-") ||
                       (holds(location, "/lib/ruby/") && !holds(location, "/gems/"));
  return frame_at(before(trimmed(after(text, ":in "), "`'"), "'"), location, runtime);
}

/// It ends where its cause starts, or at the far end of a stack that is cut short.
std::vector<Frame> read_ruby_stack(Lines report, bool (*starts_cause)(std::string_view)) {
  std::vector<Frame> frames{read_ruby_frame(report[0])};
  for (const std::string_view line : report.subspan(1)) {
    if (starts_cause(line) || line.starts_with("\t ... ")) break;
    if (line.starts_with("\tfrom ")) frames.push_back(read_ruby_frame(after(line, "from ")));
  }
  mark_built_ins(frames);
  return frames;
}

}  // namespace

std::optional<Trace> read_ruby(Lines lines) {
  lines = from_first(lines, is_ruby_heading);
  if (lines.empty()) return std::nullopt;
  return Trace{.kind = std::string(trimmed(after_last(lines[0], " ("), ")")),
               .message = std::string(after(lines[0], "': ")),
               .frames = read_ruby_stack(lines, is_ruby_heading)};
}

std::optional<Trace> read_ruby_without_message(Lines lines) {
  lines = from_first(lines, is_heading_without_message);
  if (lines.empty()) return std::nullopt;
  const std::string_view text = after(lines[0], "': ");
  return Trace{.kind = std::string(is_class_name(text) ? text : "RuntimeError"),
               .frames = read_ruby_stack(lines, is_ruby_report)};
}

/// `Class: message`, and below it the lines of `backtrace`.
std::optional<Trace> read_caught_ruby(Lines lines) {
  const auto is_frame = [](auto line) { return ends_in_line_number(before(line, ":in ")) && line.ends_with('\''); };
  const Lines stack = from_first(lines, is_frame);
  const Lines heading = from_last(lines_before(lines, stack), [](auto line) { return !from_class_name(line).empty(); });
  if (stack.empty() || heading.empty()) return std::nullopt;
  Trace trace = trace_from_heading(from_class_name(heading[0]));
  for (const std::string_view line : stack) {
    if (!is_frame(line)) break;
    trace.frames.push_back(read_ruby_frame(trimmed(line)));
  }
  mark_built_ins(trace.frames);
  return is_class_name(trace.kind) ? std::optional(trace) : std::nullopt;
}

/// error_highlight adds the source line and a row of carets to the message.
void add_ruby_quotes(Lines lines, Quotes& quotes) {
  lines = from_first(lines, is_ruby_report);
  for (std::size_t i = 1; i + 1 < lines.size(); ++i) {
    if (is_caret(lines[i + 1]) && (lines[i - 1].empty() || lines[i].starts_with("    | "))) quotes.push_back(lines[i]);
  }
}

}  // namespace jostle::crash
