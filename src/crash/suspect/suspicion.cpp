#include "crash/suspect/suspicion.hpp"

#include "base/format.hpp"
#include "base/http_status.hpp"
#include "crash/kinds.hpp"
#include "crash/plain.hpp"
#include "crash/quoted.hpp"
#include "crash/reason/statement.hpp"
#include "crash/signature.hpp"
#include "crash/suspect/caught.hpp"
#include "crash/suspect/mistakes.hpp"

namespace jostle::crash {
namespace {

using Sign = InternalError::Sign;

/// The class with which a program, a parser or a validator says that a value is wrong.
bool is_for_bad_values(const Trace& trace) {
  if (!is_generic(trace)) {
    return holds_any(lower_case(trace.kind), {"valid", "schema", "zod", "pars", "syntax", "decod", "json", "serializ",
                                              "constraint", "badrequest", "http"});
  }
  const std::string_view name = std::string_view(trace.kind).substr(trace.kind.rfind('.') + 1);
  return is_any(name, {"TypeError", "ValueError", "RangeError", "SyntaxError", "ArgumentError", "ArgumentException",
                       "IllegalArgumentException", "InvalidArgumentException", "UnexpectedValueException"});
}

/// Python shows the line that raised it. Elsewhere, words that are not the runtime's are the program's.
bool is_raised_by_program(const Trace& trace, bool has_runtime_words) {
  const Frame& top = trace.frames.front();
  if (top.file.ends_with(".py") && !top.code.empty()) return holds(top.code, "raise ");
  return !top.runtime && !has_runtime_words;
}

/// The words before the first value. One word alone could be in any reply, so it comes after the class.
std::string start_of_message(const Trace& trace) {
  constexpr std::size_t longest = 48;
  std::string_view start = trace.message;
  start = trimmed(start.substr(0, start.find_first_of("\n\"'`([{:0123456789")), " .,");
  if (start.size() > longest)
    start = holds(start.substr(0, longest), " ") ? before_last(start.substr(0, longest), " ") : "";
  return start.empty() || holds(start, " ") ? std::string(start) : formatted("{}: {}", trace.kind, start);
}

/// `raise ValueError("...") from error` is named by its cause, but is a refusal.
bool is_turned_into_refusal(const Trace& trace, Lines lines) {
  const Lines last = from_last(lines, [](auto line) { return line.starts_with("The above exception"); });
  return !from_first(last, [&](auto line) {
            return starts_with_any(line, {"ValueError: ", "TypeError: "}) && !line.ends_with(trace.message);
          }).empty();
}

InternalError judge_trace(const Trace& trace, Lines lines, Words inputs) {
  const std::optional<Mistake> mistake = mistake_named_in(trace.kind + ": " + trace.message, "", inputs);
  if (mistake && mistake->kind == no_memory)
    return {Crash{std::string(no_memory)}, Sign::mistake, true, std::string(mistake->words)};
  const bool is_deliberate = is_raised_by_program(trace, mistake.has_value());
  Sign sign = Sign::stack;
  if (is_stack_overflow(trace) || is_turned_into_refusal(trace, lines)) {
    sign = Sign::none;
  } else if (!is_deliberate && (is_mistake(trace) || (mistake && is_generic(trace)))) {
    sign = Sign::mistake;
  } else if (is_for_bad_values(trace) && (is_deliberate || !is_generic(trace) || trace.kind == "SyntaxError")) {
    sign = Sign::none;
  }
  return {crash_of(trace), sign, true, mistake ? std::string(mistake->words) : start_of_message(trace)};
}

std::optional<InternalError> mistake_in_lines(Lines lines, std::string_view usual, Words inputs) {
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view line = trimmed(lines[i]);
    const std::optional<Mistake> mistake = mistake_named_in(line, i > 0 ? lines[i - 1] : "", inputs);
    if (!mistake || is_stack_line(lines[i]) || holds(readable_body(usual), mistake->words)) continue;
    const Lines below = lines.subspan(i + 1);
    if (!below.empty() && is_caret(below[0])) continue;
    // In a JSON body, the message of a class is the next string.
    const bool has_own_message =
        line == mistake->words && !below.empty() && holds(below[0], " ") && !is_stack_line(below[0]);
    if (has_own_message && mistake->kind != no_memory) continue;
    Crash crash{std::string(mistake->kind)};
    if (!mistake->place.empty()) crash.frames.push_back(mistake->place);
    return InternalError{.crash = std::move(crash), .words = std::string(mistake->words)};
  }
  return std::nullopt;
}

bool has_same_stack(std::string_view usual, const Crash& crash) {
  const std::string text = readable_body(usual);
  const std::optional<Trace> trace = caught_trace_in(lines_of(text));
  return trace && crash_of(*trace).signature() == crash.signature();
}

/// A fixture may itself hold a stack, as a line of a log does.
bool comes_from_input(const Trace& trace, Words inputs) {
  return std::ranges::any_of(inputs, [&](std::string_view input) {
    return holds(input, trace.kind) && holds(input, base_name(trace.frames.front().file)) &&
           (trace.frames.front().function == "<anonymous>" || holds(input, trace.frames.front().function));
  });
}

/// A text for --crash-on that this reply says, and if possible no reply that is as it should be.
std::string text_for_crash_on(const InternalError& error, const target::Reply& reply, const target::Reply& usual,
                              const target::Reply& to_malformed_text) {
  // With no stack, the class may be one that the program also raises on purpose.
  const std::string_view kind = error.crash.kind;
  std::string_view fallback;
  for (const std::string_view text :
       Words{error.has_stack ? kind : "", error.words, kind, "Traceback",
             "Stack trace:", "Exception trace:", "goroutine ", "panicked at", "\tat ", "   at ", ":in "}) {
    if (text.empty() || text == "Error" || !says(reply, text) || says(usual, text)) continue;
    if (!prints(to_malformed_text, text)) return std::string(text);
    if (fallback.empty()) fallback = text;
  }
  return std::string(fallback);
}

/// A server's log is no part of its answer.
bool gives_reason(const Refusals& refusals, const target::Reply& reply, const target::Reply& usual) {
  return reply.ending == target::Ending::answered ? !statements_in(reply.output).empty()
                                                  : !refusals.error_line(reply, usual).empty();
}

/// A status such as 404 is a reason in itself.
bool owes_reason(const target::Reply& reply) {
  if (reply.ending == target::Ending::answered)
    return reply.code == http_status::bad_request || reply.code == http_status::unprocessable;
  return reply.ending == target::Ending::exited && reply.code != 0;
}

}  // namespace

bool is_deliberate_exception(const Trace& trace) {
  if (trace.fatal || trace.frames.empty() || trace.frames.front().runtime || !trace.members.empty()) return false;
  if (trace.message.empty() || trace.kind == "panic" || is_mistake(trace) || is_stack_overflow(trace)) return false;
  const std::string line = trace.kind + ": " + trace.message;
  const bool admits_a_bug = holds_any(lower_case(line), {"assert", "unreachable", "internal", "invariant", "impossible",
                                                         "should never", "should not happen", " bug"});
  return !admits_a_bug && is_raised_by_program(trace, mistake_named_in(line, "", {}).has_value());
}

std::optional<InternalError> internal_error_in(std::string_view stream, std::string_view usual, Words inputs) {
  // A stack that is always printed first must not hide a new one.
  if (usual.ends_with('\n') && usual.size() <= longest_read_text && stream.starts_with(usual))
    stream.remove_prefix(usual.size());
  if (stream.empty()) return std::nullopt;
  const std::string text = readable_body(stream);
  const std::vector<std::string_view> lines = lines_of(text);
  if (const std::optional<Trace> trace = caught_trace_in(lines); trace && !comes_from_input(*trace, inputs)) {
    InternalError error = judge_trace(*trace, lines, inputs);
    if (!has_same_stack(usual, error.crash)) return error;
  }
  return mistake_in_lines(lines, usual, inputs);
}

std::optional<Suspicion> Refusals::suspicion_of(const target::Reply& reply, const target::Reply& usual, bool accepted,
                                                Words inputs) const {
  const auto suspicion = [&](const InternalError& error) {
    return says_no(reply) ? std::nullopt
                          : std::optional(Suspicion{error.crash.signature(),
                                                    text_for_crash_on(error, reply, usual, to_malformed_text_)});
  };
  const auto counts = [&](const std::optional<InternalError>& error, bool is_log) {
    const bool is_new_stack = error && error->sign == Sign::stack && !is_log && !accepted && !refuses_with_stack_;
    return is_new_stack || (error && error->sign == Sign::mistake);
  };
  const bool has_log = reply.ending == target::Ending::answered || reply.succeeded();
  const std::optional<InternalError> logged = internal_error_in(reply.errors, usual.errors, inputs);
  if (logged && counts(logged, has_log) && logged->has_stack) return suspicion(*logged);
  // Most results have no word of an error, and are not worth reading.
  if (accepted && !holds(std::string_view(reply.output).substr(0, 256), "rror")) return std::nullopt;
  const std::optional<InternalError> answered = internal_error_in(reply.output, usual.output, inputs);
  if (answered && counts(answered, false) &&
      (!accepted || complains({.output = reply.output}, {.output = usual.output})))
    return suspicion(*answered);
  if (accepted) return std::nullopt;
  if (logged && counts(logged, has_log)) return suspicion(*logged);
  // The runtime's report of an uncaught exception is not a reason that the program chose to give.
  const bool can_give_reasons = owes_reason(to_malformed_text_) && !refuses_by_exception();
  if (can_give_reasons && owes_reason(reply) && !gives_reason(*this, reply, usual) &&
      gives_reason(*this, to_malformed_text_, usual) && !says_no(reply))
    return Suspicion{.signature = "no reason given"};
  return std::nullopt;
}

std::string Refusals::mistake_in(const target::Reply& reply, const target::Reply& usual, Words inputs) const {
  for (const auto stream : {&target::Reply::errors, &target::Reply::output}) {
    const std::optional<InternalError> error = internal_error_in(reply.*stream, usual.*stream, inputs);
    if (error && (error->sign == Sign::mistake || (error->sign == Sign::stack && !refuses_with_stack_)))
      return error->crash.signature();
  }
  return "";
}

}  // namespace jostle::crash
