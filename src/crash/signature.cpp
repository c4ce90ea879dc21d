#include "crash/signature.hpp"

#include <iterator>
#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "crash/kinds.hpp"
#include "crash/scan.hpp"

namespace jostle::crash {
namespace {

/// Which of a function's closures are on the stack often depends on the data.
bool is_anonymous(const Frame& frame) {
  return is_any(frame.function,
                {"<anonymous>", "<lambda>", "<genexpr>", "<listcomp>", "<dictcomp>", "<setcomp>", "{closure}"}) ||
         frame.function.starts_with("block ") || holds(frame.function, ".lambda$");
}

bool is_dependency(const Frame& frame) {
  return holds_any(frame.file, {"site-packages", "dist-packages", "node_modules", "/gems/", "/vendor/", "/pkg/mod/"});
}

/// The source line is preferred to its number, because it survives edits elsewhere in the file.
std::string with_place(const Frame& frame) {
  if (!frame.code.empty()) return formatted("{}: {}", frame.function, excerpt(frame.code, 0, 80));
  return frame.line.empty() ? frame.function : formatted("{}:{}", frame.function, frame.line);
}

/// The functions that recur near the top, sorted: in which of them the stack ran out is chance.
std::vector<std::string> cycle_in(std::span<const Frame> frames) {
  constexpr std::size_t near_top = 24;
  std::set<std::string> seen;
  std::set<std::string> recurring;
  for (const Frame& frame : frames.first(std::min(frames.size(), near_top))) {
    if (!is_anonymous(frame) && !seen.insert(frame.function).second) recurring.insert(frame.function);
  }
  return {recurring.begin(), recurring.end()};
}

/// The place of the fault and the function that called it, however deep it had recursed in between.
std::vector<std::string> place_and_caller(const std::vector<Frame>& frames) {
  std::vector<std::string> top{with_place(frames.front())};
  const auto named = std::ranges::find_if_not(frames, is_anonymous);
  const Frame& host = named == frames.end() ? frames.front() : *named;
  const auto outermost = std::find_if(frames.rbegin(), frames.rend(), [&](const Frame& frame) {
    return frame.function == host.function && frame.file == host.file;
  });
  if (&host != &frames.front()) top.push_back(host.function);
  const auto caller = std::find_if_not(outermost.base(), frames.end(), is_anonymous);
  if (caller != frames.end()) top.push_back(caller->function);
  // Two faults may well end in the same function of a dependency.
  const auto own = std::ranges::find_if_not(frames, is_dependency);
  if (own != frames.begin() && own != frames.end()) {
    if (own == caller) top.pop_back();
    top.push_back(with_place(*own));
  }
  return top;
}

/// The frames that tell this fault from others, and that do not depend on the input that reached it.
std::vector<std::string> top_frames(const Trace& trace) {
  const std::vector<Frame> frames = program_frames(trace);
  if (frames.empty()) {
    // nlohmann numbers its errors, and their words go on to name the value's type.
    if (trace.message.starts_with("[json.exception.")) return {std::string(before(trace.message.substr(1), "]"))};
    const std::string message = gist(trace.message);
    return message.empty() ? std::vector<std::string>() : std::vector{formatted("\"{}\"", message)};
  }
  if (!is_stack_overflow(trace)) return place_and_caller(frames);
  const std::vector<std::string> cycle = cycle_in(frames);
  return cycle.empty() ? place_and_caller(frames) : cycle;
}

}  // namespace

std::vector<Frame> program_frames(const Trace& trace) {
  std::vector<Frame> frames;
  std::ranges::remove_copy_if(trace.frames, std::back_inserter(frames), &Frame::runtime);
  return frames.empty() ? trace.frames : frames;
}

Crash crash_of(const Trace& trace) {
  // nlohmann's namespace holds its version, and a signature should outlast an upgrade.
  std::string kind = trace.kind;
  if (const std::size_t at = kind.find("json_abi_"); at != std::string::npos)
    kind.erase(at, kind.find("::", at) + 2 - at);
  Crash crash{visible(kind), top_frames(trace), trace.fatal};
  for (std::string& frame : crash.frames) frame = visible(frame);
  return crash;
}

}  // namespace jostle::crash
