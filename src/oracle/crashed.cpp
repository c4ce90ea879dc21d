#include "base/format.hpp"
#include "oracle/oracle.hpp"

namespace jostle::oracle {

std::optional<Evidence> crashed(const Observation& seen) {
  if (seen.accepted) return std::nullopt;
  const target::Reply& reply = seen.reply();
  const crash::Refusals& refusals = seen.reader.refusals();
  // Where any refusal is a finding, a program that catches nothing need not get one for each class of exception.
  const bool just_refuses = seen.trial.expectation.same_result && seen.reader.catches_nothing();
  if (const auto crash = refusals.crash_in(reply); crash && (crash->fatal || !just_refuses))
    return Evidence{.detail = crash->signature()};

  // A stream that goes on after malformed text has a way to refuse, and ending is not it.
  const bool has_quit = reply.ending == target::Ending::exited && reply.code != 0;
  if (!has_quit || !seen.reader.outlives_refusals() || refusals.says_no(reply)) return std::nullopt;
  return Evidence{.detail = formatted("exit {}", reply.code)};  // Ids hash it, so it is not describe_ending().
}

}  // namespace jostle::oracle
