#include "crash/recognise.hpp"

#include <array>
#include <iterator>
#include <span>
#include <vector>

#include "base/format.hpp"
#include "crash/formats.hpp"
#include "crash/plain.hpp"

namespace jostle::crash {
namespace {

using target::Ending;
using target::Reply;

constexpr int any_failure = -1;
constexpr int only_abort = -2;

struct Format {
  std::optional<Trace> (*read)(Lines);
  int status;           ///< What the runtime exits with, where its report looks the same whether or not it was caught.
  bool aborts = false;  ///< It may end by SIGABRT instead.
  bool on_output = false;  ///< It may print to standard output.
  bool in_servers = true;
  bool in_first_release = true;  ///< What such a reader returns must never change.
};

using Formats = std::span<const Format>;

constexpr auto formats = std::to_array<Format>({
    {.read = read_assertion, .status = only_abort, .aborts = true},
    {.read = read_terminate, .status = only_abort, .aborts = true},
    {.read = read_rust_library, .status = 101, .aborts = true, .in_first_release = false},
    {.read = read_rust, .status = 101, .aborts = true},
    {.read = read_go, .status = any_failure, .aborts = true},
    {.read = read_python_group, .status = 1, .in_first_release = false},
    {.read = read_python, .status = 1},
    {.read = read_jvm, .status = any_failure},
    {.read = read_dotnet, .status = any_failure, .aborts = true},
    {.read = read_ruby, .status = 1},
    {.read = read_php, .status = 255, .on_output = true},
    // Node's reader takes what a server logs under Deno, and has given it its signatures.
    {.read = read_deno, .status = any_failure, .in_servers = false, .in_first_release = false},
    {.read = read_node, .status = any_failure},
    {.read = read_bun, .status = any_failure, .in_first_release = false},
    {.read = read_rich, .status = 1, .in_first_release = false},
    {.read = read_ruby_without_message, .status = 1, .in_first_release = false},
});

/// A program may choose any status, so one is taken for a signal only if that comes from a fault.
std::string signal_of(const Reply& reply) {
  const std::string name = target::signal_behind(reply);
  const bool is_fault = is_any(name, {"SIGABRT", "SIGBUS", "SIGFPE", "SIGILL", "SIGSEGV"});
  return reply.ending == Ending::signalled || is_fault ? name : "";
}

std::optional<Trace> read_text(const Format& format, std::string_view text) {
  const std::string plain = without_colour(text);
  return format.read(lines_of(plain));
}

std::optional<Trace> trace_of_process(const Reply& reply, Formats known) {
  const std::string errors = without_colour(reply.errors);
  const std::vector<std::string_view> lines = lines_of(errors);
  if (auto report = read_sanitizer(lines)) return report;
  if (reply.succeeded()) return std::nullopt;
  const std::string signal = signal_of(reply);
  for (const Format& format : known) {
    const bool fits = signal.empty() ? format.status == any_failure || format.status == reply.code
                                     : format.aborts && signal == "SIGABRT";
    std::optional<Trace> trace = fits ? format.read(lines) : std::nullopt;
    if (fits && !trace && format.on_output) trace = read_text(format, reply.output);
    if (trace && !trace->logged) return trace;
  }
  return signal.empty() ? std::nullopt : std::optional(Trace{.kind = signal, .fatal = true});
}

/// A server that fails has caught the exception as a rule, so here a logged one counts.
std::optional<Trace> any_trace(Lines lines, Formats known) {
  std::optional<Trace> trace = read_sanitizer(lines);
  for (const Format& format : known) {
    if (!trace && format.in_servers) trace = format.read(lines);
  }
  return trace;
}

std::optional<Trace> any_trace(std::string_view text, Formats known) { return any_trace(lines_of(text), known); }

Trace trace_of_server(const Reply& reply, Formats known) {
  const std::string body = body_text(reply.output);
  std::optional<Trace> trace = any_trace(body, known);
  if (!trace) trace = any_trace(without_colour(reply.errors), known);
  if (reply.ending == Ending::dropped) {
    if (!trace) trace = Trace{.kind = "connection dropped"};
    trace->fatal = true;
  }
  if (trace) return *trace;
  const std::vector<std::string_view> lines = lines_of(body);
  const Lines said = from_first(lines, [](auto line) { return !gist(line).empty(); });
  return {.kind = formatted("HTTP {}", reply.code), .message = std::string(said.empty() ? "" : said[0])};
}

/// JavaScript can throw what has no stack.
Trace trace_of_exception(const Reply& reply, Formats known) {
  const std::string errors = without_colour(reply.errors);
  const std::vector<std::string_view> lines = lines_of(trimmed(errors));
  return any_trace(lines, known)
      .value_or(Trace{.kind = "exception", .message = std::string(lines.empty() ? "" : lines.back())});
}

bool is_answer_without_failure(const Reply& reply) { return reply.ending == Ending::answered && reply.code < 500; }

std::optional<Trace> trace_of_reply(const Reply& reply, Formats known) {
  switch (reply.ending) {
    case Ending::exited:
    case Ending::signalled: return trace_of_process(reply, known);
    case Ending::threw:
      return Trace{.kind = std::string(before(reply.errors, ": ")), .message = std::string(after(reply.errors, ": "))};
    case Ending::raised: return trace_of_exception(reply, known);
    case Ending::answered:
    case Ending::dropped: return trace_of_server(reply, known);
    case Ending::timed_out:
    case Ending::flooded:
    case Ending::refused:
    case Ending::unsent:
    case Ending::silent: break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Trace> trace_in(const Reply& reply) {
  if (!is_answer_without_failure(reply)) return trace_of_reply(reply, formats);
  // The server has dealt with any exception that it logged, but a sanitizer reports what nothing can deal with.
  const std::string log = without_colour(reply.errors);
  return read_sanitizer(lines_of(log));
}

Trace trace_in_error(std::string_view kind, std::string_view message, std::string_view details) {
  std::optional<Trace> trace = any_trace(details, formats);
  if (!trace) trace = any_trace(message, formats);
  return trace.value_or(Trace{.kind = std::string(kind), .message = std::string(before(message, "\n"))});
}

std::optional<Trace> printed_trace_in(Lines lines) { return any_trace(lines, formats); }

std::optional<Trace> former_trace_in(const Reply& reply) {
  if (is_answer_without_failure(reply)) return std::nullopt;
  std::vector<Format> released;
  std::ranges::copy_if(formats, std::back_inserter(released), &Format::in_first_release);
  return trace_of_reply(reply, released);
}

}  // namespace jostle::crash
