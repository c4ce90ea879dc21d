#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/coverage.hpp"
#include "base/quantity.hpp"

namespace jostle::target {

enum class Ending : std::uint8_t {
  exited,     ///< `code` is the exit status, and 0 is success.
  signalled,  ///< `code` is the signal, or on Windows the NTSTATUS of a crash, which is negative.
  timed_out,
  flooded,   ///< It wrote more than the cap to one stream, and was killed.
  threw,     ///< A function's exception. `errors` is "its::Type: what".
  answered,  ///< HTTP. `code` is the status.
  dropped,   ///< HTTP. The connection was lost, or the server that we started exited.
  silent,    ///< A stream gave no reply, but still answers the baseline, so it does not hang.
  raised,    ///< A Python or JavaScript function's exception. `errors` ends with its stack.
  refused,   ///< The same, but one that the user has declared a refusal. `errors` ends with "Type: message".
  unsent,    ///< A function cannot be passed this input, and was not called.
};

/// What a reply shows of the resource that a case has written.
enum class ReadBack : std::uint8_t {
  nothing,
  values,  ///< Among other things that may change, as in a list.
  whole,
};

/// What a program did with one input.
struct Reply {
  Ending ending = Ending::exited;
  int code = 0;
  std::string output;  ///< Standard output, a message, a body or what a function returned.
  std::string errors;  ///< Standard error during this run. For a server, what it has logged.
  Seconds duration{};
  /// How a long-lived program had failed after an earlier answer, if it had. This reply is then from a fresh one.
  std::shared_ptr<const Reply> earlier_end;
  bool is_undecodable = false;  ///< HTTP. It had a body that could not be unpacked, so `output` is empty.
  /// HTTP. It met trouble only beside other requests, so the log in `errors` may be incomplete or missing.
  bool has_unsure_log = false;
  bool includes_start = false;               ///< A stream had to start first, which is part of `duration`.
  std::shared_ptr<const Coverage> coverage;  ///< As far as the request asks for it, and the program shows it.

  // For a case of a service, which can take requests to several operations.
  std::string operation;     ///< That gave this reply, unless it is the tested one.
  std::vector<Reply> later;  ///< Of the operations that then read or used what the case has written.
  ReadBack read_back = ReadBack::nothing;

  /// Whether its protocol lets it succeed without a result: 204 and 205, a redirect, or a bare 201 or 202.
  bool needs_no_output() const {
    const bool is_bare = output.empty() && !is_undecodable;
    return ending == Ending::answered && code > 200 && (code == 204 || code == 205 || code >= 300 || is_bare);
  }

  bool is_redirect() const { return ending == Ending::answered && code / 100 == 3; }

  /// For a stream or a function.
  bool leaves_it_running() const {
    return succeeded() || ending == Ending::silent || ending == Ending::raised || ending == Ending::refused ||
           ending == Ending::unsent;
  }

  bool succeeded() const { return ending == Ending::answered ? code < 400 : ending == Ending::exited && code == 0; }
};

/// HTTP: no answer, or a server's error.
inline bool is_trouble(const Reply& reply) { return reply.ending != Ending::answered || reply.code >= 500; }

/// The name of the signal that ended the program, or of the one that a shell reports with this status. May be empty.
std::string signal_behind(const Reply& reply);

/// How the run ended, in a few words: "exit 3", "killed by SIGSEGV".
std::string describe_ending(const Reply& reply);

/// The same with the end of its standard error, as one line that is safe to print.
std::string describe_failure(const Reply& reply);

}  // namespace jostle::target
