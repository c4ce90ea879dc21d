#include "crash/crash.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "crash/kinds.hpp"
#include "crash/recognise.hpp"
#include "crash/refusal.hpp"
#include "crash/signature.hpp"

namespace jostle::crash {
namespace {

Crash crash_of(const Trace& trace) {
  // nlohmann's namespace holds its version, and a signature should outlast an upgrade.
  std::string kind = trace.kind;
  if (const std::size_t at = kind.find("json_abi_"); at != std::string::npos)
    kind.erase(at, kind.find("::", at) + 2 - at);
  Crash crash{visible(kind), top_frames(trace), trace.fatal};
  for (std::string& frame : crash.frames) frame = visible(frame);
  return crash;
}

const std::string* first_found(const std::vector<std::string>& texts, const target::Reply& reply) {
  const auto found = std::ranges::find_if(texts, [&](const std::string& text) {
    return reply.errors.find(text) != std::string::npos || reply.output.find(text) != std::string::npos;
  });
  return found == texts.end() ? nullptr : &*found;
}

}  // namespace

std::string Crash::signature() const { return frames.empty() ? kind : kind + " in " + joined(frames, " < "); }

std::optional<Crash> recognise_crash(const target::Reply& reply) {
  const std::optional<Trace> trace = trace_in(reply);
  return trace ? std::optional(crash_of(*trace)) : std::nullopt;
}

Refusals::Refusals(CrashRules rules) : rules_(std::move(rules)) {
  if (std::ranges::count(rules_.crash_on, "") > 0) fail("--crash-on: the text is empty");
  if (std::ranges::count(rules_.reject_on, "") > 0) fail("--reject-on: the text is empty");
  const auto both = std::ranges::find_first_of(rules_.crash_on, rules_.reject_on);
  if (both != rules_.crash_on.end()) fail("{} is given to both --crash-on and --reject-on", shell_word(*both));
}

void Refusals::calibrate(const target::Reply& reply) {
  // HTTP has a way to refuse, and a 5xx is not it.
  if (reply.ending == target::Ending::answered || first_found(rules_.crash_on, reply) != nullptr) return;
  std::optional<Trace> trace = trace_in(reply);
  if (trace && !trace->fatal) examples_.push_back(std::move(*trace));
}

std::optional<Crash> Refusals::crash_in(const target::Reply& reply) const {
  if (reply.ending == target::Ending::timed_out) return std::nullopt;
  const std::optional<Trace> trace = trace_in(reply);
  if (const std::string* const text = first_found(rules_.crash_on, reply)) {
    return trace ? crash_of(*trace) : Crash{.kind = "--crash-on " + shell_word(*text)};
  }
  if (!trace || (says_no(reply) && (!trace->fatal || is_deliberate_abort(*trace)))) return std::nullopt;
  const auto is_like = [&](const Trace& example) { return refuses_like(example, *trace); };
  if (!trace->fatal && std::ranges::any_of(examples_, is_like)) return std::nullopt;
  return crash_of(*trace);
}

bool Refusals::says_no(const target::Reply& reply) const { return first_found(rules_.reject_on, reply) != nullptr; }

}  // namespace jostle::crash
