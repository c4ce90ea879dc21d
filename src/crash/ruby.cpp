#include "crash/formats.hpp"

namespace jostle::crash {
namespace {

/// `app.rb:3:in 'main': message (KeyError)`; before Ruby 3.4, the name opens with a backtick.
bool is_ruby_heading(std::string_view line) {
  return is_number(after_last(before(line, ":in "), ":")) && holds(line, "': ") && line.ends_with(')') &&
         is_class_name(trimmed(after_last(line, " ("), ")"));
}

Frame read_ruby_frame(std::string_view text) {
  const std::string_view location = before(text, ":in ");
  const bool runtime = location.starts_with("<internal:") || holds(location, "/gems/json-") ||
                       (holds(location, "/lib/ruby/") && !holds(location, "/gems/"));
  return frame_at(before(trimmed(after(text, ":in "), "`'"), "'"), location, runtime);
}

}  // namespace

std::optional<Trace> read_ruby(Lines lines) {
  lines = from_first(lines, is_ruby_heading);
  if (lines.empty()) return std::nullopt;
  Trace trace{.kind = std::string(trimmed(after_last(lines[0], " ("), ")")),
              .message = std::string(after(lines[0], "': ")),
              .frames = {read_ruby_frame(lines[0])}};
  for (const std::string_view line : lines.subspan(1)) {
    // Its cause follows, or the far end of a stack that is cut short.
    if (is_ruby_heading(line) || line.starts_with("\t ... ")) break;
    if (line.starts_with("\tfrom ")) trace.frames.push_back(read_ruby_frame(after(line, "from ")));
  }
  mark_built_ins(trace.frames);
  return trace;
}

}  // namespace jostle::crash
