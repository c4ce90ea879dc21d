#include "crash/refusal.hpp"

#include <charconv>
#include <cstdint>
#include <iterator>

#include "crash/kinds.hpp"
#include "crash/scan.hpp"
#include "crash/signature.hpp"

namespace jostle::crash {
namespace {

bool same_function(const Frame& a, const Frame& b) { return a.function == b.function && a.file == b.file; }
bool same_place(const Frame& a, const Frame& b) { return same_function(a, b) && a.line == b.line; }

/// The callers count too, since a helper such as Go's `check(err)` throws for all of them. A runtime may cut a stack.
bool same_stack(const Trace& a, const Trace& b) {
  const std::vector<Frame> ours = program_frames(a);
  const std::vector<Frame> theirs = program_frames(b);
  const auto [our, their] = std::ranges::mismatch(ours, theirs, same_place);
  return our == ours.end() || their == theirs.end();
}

/// The function of the runtime that the program had called, or nothing if the program's own code threw.
std::string_view callee(const Trace& trace) {
  const auto own = std::ranges::find_if_not(trace.frames, &Frame::runtime);
  return own == trace.frames.begin() ? std::string_view() : std::prev(own)->function;
}

bool is_parsing(std::string_view function) {
  return holds_any(lower_case(function), {"parse", "decode", "deserializ", "unmarshal"});
}

/// A parser of the program's own throws from many places, all below the function that the example went through.
bool inside_own_parser(const Trace& example, const Trace& trace) {
  if (!callee(example).empty() || !callee(trace).empty()) return false;
  const Frame& thrower = example.frames.front();
  return std::ranges::any_of(example.frames, [&](const Frame& entry) {
    return !entry.runtime && !same_function(entry, thrower) && is_parsing(entry.function) &&
           std::ranges::any_of(trace.frames, [&](const Frame& frame) { return same_function(entry, frame); });
  });
}

std::uint64_t line_number(const Frame& frame) {
  std::uint64_t number = 0;
  std::from_chars(frame.line.data(), frame.line.data() + frame.line.size(), number);
  return number;
}

/// Bytes that are not UTF-8 often fail where the text is read, on the way to the parser.
bool fails_to_read_text(const Trace& example, const Trace& trace) {
  const bool undecodable = (trace.kind == "UnicodeDecodeError" && trace.message.starts_with("'utf-8'")) ||
                           trace.kind.ends_with("MalformedInputException") ||
                           holds(trace.message, "stream did not contain valid UTF-8");
  const Frame reading = program_frames(trace).front();
  return undecodable && std::ranges::any_of(example.frames, [&](const Frame& parsing) {
           return same_function(reading, parsing) && line_number(reading) <= line_number(parsing);
         });
}

/// With no stack, as in C++, only the words are left to go by.
bool has_message_like(const Trace& example, const Trace& trace) {
  // nlohmann's parser reports 1e400 with another class than its syntax errors.
  if (holds(trace.message, "number overflow parsing")) return true;
  if (example.kind != trace.kind) return false;
  if (gist(example.message) == gist(trace.message)) return true;
  return !is_mistake(trace) &&
         holds_any(lower_case(gist(trace.message)), {"json", "pars", "syntax", "unexpected", "unterminated", "escape",
                                                     "token", "trailing", "offset", "column", "end of input"});
}

bool refuses_like(const Trace& example, const Trace& trace) {
  const bool same_kind = example.kind == trace.kind;
  if (same_kind && !is_generic(trace)) return true;
  if (example.frames.empty() || trace.frames.empty()) return has_message_like(example, trace);
  const bool same_callee = !callee(trace).empty() && callee(example) == callee(trace);
  if (same_kind && callee(example) == callee(trace) && same_stack(example, trace)) return true;
  if (is_mistake(trace)) return false;
  if (same_callee && (same_stack(example, trace) || (same_kind && is_parsing(callee(trace))))) return true;
  return (same_kind && inside_own_parser(example, trace)) || fails_to_read_text(example, trace);
}

}  // namespace

void add_example(std::vector<Trace>& examples, const Trace& trace) {
  examples.push_back(trace);
  for (const Trace& member : trace.members) add_example(examples, member);
}

std::vector<const Trace*> faults_in(const Trace& trace, std::span<const Trace> examples) {
  const bool refuses =
      std::ranges::any_of(examples, [&](const Trace& example) { return refuses_like(example, trace); });
  if (trace.members.empty() && !refuses) return {&trace};
  std::vector<const Trace*> faults;
  for (const Trace& member : trace.members) {
    // A task group passes on whatever it gets. A group of the program's own class or making is judged as a whole.
    if (refuses && (member.unraised || !is_plain_group(trace))) continue;
    std::ranges::copy(faults_in(member, examples), std::back_inserter(faults));
  }
  return faults;
}

}  // namespace jostle::crash
