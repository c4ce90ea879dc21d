#include "crash/formats.hpp"

#include <utility>

namespace jostle::crash {

Trace trace_from_heading(std::string_view line) {
  const std::string_view kind = before(trimmed(line), " ");
  return {.kind = std::string(trimmed(kind, ":")), .message = std::string(after(line, ": "))};
}

Frame frame_at(std::string_view function, std::string_view location, bool runtime) {
  std::string_view file = location;
  while (ends_in_line_number(file)) file = before_last(file, ":");
  return {.function = std::string(function),
          .file = std::string(file),
          .line = std::string(after(location.substr(file.size()), ":")),
          .runtime = runtime};
}

Frame frame_in_file(std::string_view location) {
  Frame frame = frame_at("", location);
  frame.function = base_name(frame.file);
  return frame;
}

void add_member(Trace& group, Trace member) {
  member.unraised = member.frames.empty();
  if (std::ranges::all_of(member.frames, &Frame::runtime))
    member.frames.insert(member.frames.end(), group.frames.begin(), group.frames.end());
  for (Trace& inner : std::exchange(member.members, {})) {
    const bool unraised = inner.unraised;
    add_member(member, std::move(inner));
    member.members.back().unraised = unraised;
  }
  group.members.push_back(std::move(member));
}

void mark_built_ins(std::vector<Frame>& frames) {
  for (std::size_t i = 0; i + 1 < frames.size(); ++i) {
    const Frame& caller = frames[i + 1];
    frames[i].runtime |=
        frames[i].file == caller.file && frames[i].line == caller.line && frames[i].function != caller.function;
  }
}

}  // namespace jostle::crash
