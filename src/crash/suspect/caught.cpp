#include "crash/suspect/caught.hpp"

#include "crash/formats.hpp"
#include "crash/reason/statement.hpp"
#include "crash/recognise.hpp"

namespace jostle::crash {
namespace {

/// `    at items/3` and `    at order.json:3:5` say where the input is wrong.
bool has_stack_of_code(const Trace& trace) {
  return std::ranges::any_of(trace.frames, [](const Frame& frame) {
    return frame.function != "<anonymous>" || (!frame.line.empty() && !holds_any(frame.file, {".json", "line "}));
  });
}

}  // namespace

std::optional<Trace> caught_trace_in(Lines lines) {
  if (lines.size() < 2) return std::nullopt;
  // A handler puts its own words before the exception's.
  std::vector<std::string_view> bare(lines.begin(), lines.end());
  for (std::size_t i = 0; i + 1 < bare.size(); ++i) {
    const bool is_heading = starts_with_any(trimmed(bare[i + 1]), {"at ", "Stack trace:"}) && !is_stack_line(bare[i]) &&
                            !opens_cause(bare[i]);
    if (is_heading && !from_class_name(bare[i]).empty()) bare[i] = from_class_name(bare[i]);
  }
  std::optional<Trace> trace = read_caught_php(bare);
  if (!trace) trace = printed_trace_in(bare);
  if (!trace) trace = read_caught_ruby(bare);
  return trace && has_stack_of_code(*trace) && !trace->kind.ends_with("Warning") ? trace : std::nullopt;
}

}  // namespace jostle::crash
