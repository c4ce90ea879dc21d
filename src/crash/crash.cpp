#include "crash/crash.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "crash/kinds.hpp"
#include "crash/plain.hpp"
#include "crash/quoted.hpp"
#include "crash/recognise.hpp"
#include "crash/refusal.hpp"
#include "crash/scan.hpp"
#include "crash/signature.hpp"
#include "crash/suspect/caught.hpp"
#include "crash/suspect/suspicion.hpp"

namespace jostle::crash {
namespace {

constexpr std::string_view kind_by_rule = "--crash-on ";
constexpr std::string_view before_frames = " in ";

/// The order of a group's members, and how many share a fault, depend on the input and on chance.
std::optional<Crash> crash_unless_refusal(std::span<const Trace> examples, const Trace& trace) {
  std::map<std::string, Crash> by_signature;
  for (const Trace* const fault : faults_in(trace, trace.fatal ? std::span<const Trace>() : examples)) {
    Crash crash = crash_of(*fault);
    const std::string signature = crash.signature();
    by_signature.emplace(signature, std::move(crash));
  }
  if (by_signature.empty()) return std::nullopt;
  Crash crash = std::move(by_signature.extract(by_signature.begin()).mapped());
  crash.fatal = trace.fatal;
  for (const auto& other : by_signature) crash.others.push_back(other.first);
  return crash;
}

using Search = bool (*)(const target::Reply&, std::string_view);

const std::string* first_found(const std::vector<std::string>& texts, const target::Reply& reply, Search finds) {
  const auto found = std::ranges::find_if(texts, [&](const std::string& text) { return finds(reply, text); });
  return found == texts.end() ? nullptr : &*found;
}

/// Python prints the exception that was being handled before a mistake in its handler, which is no refusal.
bool is_named_as_refusal(const target::Reply& reply, const Trace& trace, const CrashRules& rules, Search finds) {
  if (first_found(rules.reject_on, reply, finds) == nullptr) return false;
  const std::size_t handler = reply.errors.rfind("During handling of the above exception");
  if (handler == std::string::npos || !is_mistake(trace)) return true;
  target::Reply own = reply;
  own.errors.erase(0, handler);
  return first_found(rules.reject_on, own, finds) != nullptr;
}

std::optional<Crash> judge_reply(const target::Reply& reply, const std::optional<Trace>& trace, const CrashRules& rules,
                                 Search finds, std::span<const Trace> examples) {
  if (const std::string* const text = first_found(rules.crash_on, reply, finds)) {
    return trace ? crash_unless_refusal({}, *trace) : Crash{.kind = formatted("{}{}", kind_by_rule, shell_word(*text))};
  }
  if (!trace) return std::nullopt;
  const bool may_refuse = !trace->fatal || is_deliberate_abort(*trace);
  if (may_refuse && is_named_as_refusal(reply, *trace, rules, finds)) return std::nullopt;
  return crash_unless_refusal(examples, *trace);
}

/// A server's library puts its own words before those of the error that it has caught. Fewer than three words after a
/// colon are rather a value, and so is whatever follows a quote or a bracket.
std::string gist_with_cause(std::string_view message) {
  const std::string lead = gist(message);
  const std::string_view line = before(message, "\n");
  std::string cause;
  for (const std::string& clause : split(line.substr(0, line.find_first_of("\"`{[")), ": ")) {
    if (std::string words = gist(clause); std::ranges::count(words, ' ') >= 2) cause = std::move(words);
  }
  return lead.find(cause) != std::string::npos ? lead : formatted("{}: {}", lead, cause);
}

/// What --crash-on makes a crash may be an exception that the program has caught, whose place tells it from others.
std::optional<Crash> caught_crash_in(const target::Reply& reply) {
  std::optional<InternalError> error = internal_error_in(reply.errors);
  if (!error || !error->has_stack) {
    if (auto answered = internal_error_in(reply.output)) error = std::move(answered);
  }
  return error ? std::optional(std::move(error->crash)) : std::nullopt;
}

}  // namespace

std::string Crash::signature() const {
  std::string text = frames.empty() ? kind : formatted("{}{}{}", kind, before_frames, joined(frames, " < "));
  for (const std::string& other : others) text.append(" & ").append(other);
  return text;
}

bool has_frames(std::string_view signature) {
  return holds(signature, before_frames) && !signature.starts_with(kind_by_rule);
}

Crash crash_in_error(std::string_view kind, std::string_view message, std::string_view details) {
  const Trace trace = trace_in_error(kind, message, details);
  Crash crash = crash_of(trace);
  if (const std::string words = gist_with_cause(trace.message); trace.frames.empty() && !words.empty())
    crash.frames = {visible(formatted("\"{}\"", words))};
  return crash;
}

Refusals::Refusals(CrashRules rules) : rules_(std::move(rules)) {
  if (std::ranges::count(rules_.crash_on, "") > 0) fail("--crash-on: the text is empty");
  if (std::ranges::count(rules_.reject_on, "") > 0) fail("--reject-on: the text is empty");
  const auto both = std::ranges::find_first_of(rules_.crash_on, rules_.reject_on);
  if (both != rules_.crash_on.end()) fail("{} is given to both --crash-on and --reject-on", shell_word(*both));
}

void Refusals::calibrate(const target::Reply& reply) {
  to_malformed_text_ = reply;
  for (const std::string& text : {readable_body(reply.errors), readable_body(reply.output)})
    refuses_with_stack_ |= caught_trace_in(lines_of(text)).has_value();
  // HTTP has a way to refuse, and a 5xx is not it.
  if (reply.ending == target::Ending::answered) return;
  const auto learn = [&](std::vector<Trace>& examples, const std::optional<Trace>& trace, Search finds) {
    if (trace && !trace->fatal && first_found(rules_.crash_on, reply, finds) == nullptr) add_example(examples, *trace);
  };
  learn(examples_, trace_in(reply), says);
  learn(former_examples_, former_trace_in(reply), prints);
}

std::optional<Crash> Refusals::crash_in(const target::Reply& reply) const {
  if (reply.ending == target::Ending::timed_out) return std::nullopt;
  const std::optional<Trace> trace = trace_in(reply);
  std::optional<Crash> crash = judge_reply(reply, trace, rules_, says, examples_);
  if (!crash) return std::nullopt;
  if (!trace) crash = caught_crash_in(reply).value_or(*crash);
  const std::optional<Crash> former = judge_reply(reply, former_trace_in(reply), rules_, prints, former_examples_);
  crash->is_deliberate = trace && is_deliberate_exception(*trace);
  crash->is_newly_recognised = !former;
  if (former && former->signature() != crash->signature()) crash->former_signature = former->signature();
  return crash;
}

bool Refusals::says_no(const target::Reply& reply) const {
  return first_found(rules_.reject_on, reply, says) != nullptr;
}

}  // namespace jostle::crash
