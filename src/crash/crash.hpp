#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "crash/trace.hpp"
#include "target/reply.hpp"

// Telling a crash from a refusal, and one crash from another. See docs/crashes.md.
namespace jostle::crash {

/// Its text comes from the program, and has been made safe to print.
struct Crash {
  std::string kind;                   ///< Such as "KeyError", "SIGSEGV" or "AddressSanitizer: heap-buffer-overflow".
  std::vector<std::string> frames;    ///< Innermost first. Where there is no stack, the message without its values.
  bool fatal = false;                 ///< A signal or sanitizer report rather than an uncaught exception.
  std::vector<std::string> others{};  ///< The signatures of the other faults in the same exception group, sorted.
  /// What the first release gave for the same reply. Empty if it gave the same signature, or saw no crash.
  std::string former_signature{};
  bool is_newly_recognised = false;  ///< The first release saw no crash in it.
  bool is_deliberate = false;        ///< The program's own code threw it, with words that say what it objects to.

  /// One line that is the same for one fault, whatever input reached it.
  std::string signature() const;
};

/// Whether a signature says where the crash is. A bare SIGSEGV, or a --crash-on text, could come from anywhere.
bool has_frames(std::string_view signature);

/// For an error that a protocol itself calls internal. `details` may hold a stack.
Crash crash_in_error(std::string_view kind, std::string_view message, std::string_view details);

/// An error line with "..." for what looks like a value, so that one check has one wording. Doing it twice changes
/// nothing.
std::string wording_of(std::string_view line);

/// Texts to look for in a reply's output and errors, apart from the source that a traceback quotes.
struct CrashRules {
  std::vector<std::string> crash_on;
  std::vector<std::string> reject_on;
};

/// Why a reply that is no crash looks like an internal error.
struct Suspicion {
  std::string signature;  ///< As a crash would have it.
  std::string text{};     ///< With which --crash-on would make it one. Empty if there is none.
};

/// How one program says no. Once it is calibrated, it is safe to use from several threads.
class Refusals {
 public:
  /// Throws Error for an empty text, or one that is in both lists.
  explicit Refusals(CrashRules rules);

  /// Learns from the reply to plainly malformed text. Each call adds to what is known.
  void calibrate(const target::Reply& reply);

  /// A function that takes values cannot be sent malformed text, and is presumed to.
  bool refuses_by_exception() const {
    return !examples_.empty() || to_malformed_text_.ending == target::Ending::unsent;
  }

  /// Empty for a success, a refusal or a timeout. --crash-on and sanitizer reports count even with status 0. In the log
  /// that comes with an HTTP status below 500, no exception counts.
  std::optional<Crash> crash_in(const target::Reply& reply) const;

  /// Whether the reply holds a --reject-on text, which makes a refusal even of a success.
  bool says_no(const target::Reply& reply) const;

  /// The line in which the reply names its error: the one with a --crash-on or --reject-on text, if there is one.
  /// What the program also says in its `usual` reply, to the baseline, is passed over. Raw, at most 300 bytes, and
  /// empty if it gives no reason.
  std::string error_line(const target::Reply& reply, const target::Reply& usual) const;

  /// Whether a reply that succeeded speaks of an error in words that the usual one lacks. error_line() gives them.
  bool complains(const target::Reply& reply, const target::Reply& usual) const;

  /// For a reply that is no crash. What it only repeats of the `inputs`, the case and its fixture, is not held against
  /// it.
  std::optional<Suspicion> suspicion_of(const target::Reply& reply, const target::Reply& usual, bool accepted,
                                        std::initializer_list<std::string_view> inputs) const;

  /// The signature of a mistake, a lack of memory or a stack that the reply newly shows, whatever its status, or empty.
  std::string mistake_in(const target::Reply& reply, const target::Reply& usual,
                         std::initializer_list<std::string_view> inputs = {}) const;

 private:
  CrashRules rules_;
  std::vector<Trace> examples_;
  std::vector<Trace> former_examples_;  ///< What the first release would have learnt.
  target::Reply to_malformed_text_;     ///< The latest.
  bool refuses_with_stack_ = false;
};

}  // namespace jostle::crash
