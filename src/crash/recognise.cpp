#include "crash/recognise.hpp"

#include <array>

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
};

constexpr auto formats = std::to_array<Format>({
    {.read = read_assertion, .status = only_abort, .aborts = true},
    {.read = read_terminate, .status = only_abort, .aborts = true},
    {.read = read_rust, .status = 101, .aborts = true},
    {.read = read_go, .status = any_failure, .aborts = true},
    {.read = read_python, .status = 1},
    {.read = read_jvm, .status = any_failure},
    {.read = read_dotnet, .status = any_failure, .aborts = true},
    {.read = read_ruby, .status = 1},
    {.read = read_php, .status = 255, .on_output = true},
    {.read = read_node, .status = any_failure},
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

std::optional<Trace> trace_of_process(const Reply& reply) {
  const std::string errors = without_colour(reply.errors);
  const std::vector<std::string_view> lines = lines_of(errors);
  if (auto report = read_sanitizer(lines)) return report;
  if (reply.succeeded()) return std::nullopt;
  const std::string signal = signal_of(reply);
  for (const Format& format : formats) {
    const bool fits = signal.empty() ? format.status == any_failure || format.status == reply.code
                                     : format.aborts && signal == "SIGABRT";
    std::optional<Trace> trace = fits ? format.read(lines) : std::nullopt;
    if (fits && !trace && format.on_output) trace = read_text(format, reply.output);
    if (trace && !trace->logged) return trace;
  }
  return signal.empty() ? std::nullopt : std::optional(Trace{.kind = signal, .fatal = true});
}

/// A server that fails has caught the exception as a rule, so here a logged one counts.
std::optional<Trace> any_trace(std::string_view text) {
  const std::vector<std::string_view> lines = lines_of(text);
  std::optional<Trace> trace = read_sanitizer(lines);
  for (const Format& format : formats) {
    if (!trace) trace = format.read(lines);
  }
  return trace;
}

Trace trace_of_server(const Reply& reply) {
  const std::string body = body_text(reply.output);
  std::optional<Trace> trace = any_trace(body);
  if (!trace) trace = any_trace(without_colour(reply.errors));
  if (reply.ending == Ending::dropped) {
    if (!trace) trace = Trace{.kind = "connection dropped"};
    trace->fatal = true;
  }
  if (trace) return *trace;
  const std::vector<std::string_view> lines = lines_of(body);
  const Lines said = from_first(lines, [](auto line) { return !gist(line).empty(); });
  return {.kind = formatted("HTTP {}", reply.code), .message = std::string(said.empty() ? "" : said[0])};
}

}  // namespace

std::optional<Trace> trace_in(const Reply& reply) {
  switch (reply.ending) {
    case Ending::exited:
    case Ending::signalled: return trace_of_process(reply);
    case Ending::threw:
      return Trace{.kind = std::string(before(reply.errors, ": ")), .message = std::string(after(reply.errors, ": "))};
    case Ending::answered: return reply.code < 500 ? std::nullopt : std::optional(trace_of_server(reply));
    case Ending::dropped: return trace_of_server(reply);
    case Ending::timed_out:
    case Ending::flooded:
    case Ending::silent: break;
  }
  return std::nullopt;
}

}  // namespace jostle::crash
