#include "base/format.hpp"
#include "oracle/oracle.hpp"
#include "target/rpc.hpp"

namespace jostle::oracle {

std::optional<Evidence> crashed(const Observation& seen) {
  if (seen.accepted) return std::nullopt;
  const target::Reply& reply = seen.reply();
  const crash::Refusals& refusals = seen.reader.refusals();
  // Where any refusal is a finding, a program that catches nothing need not get one for each class of exception.
  const bool just_refuses = seen.trial.expectation.same_result && seen.reader.catches_nothing();
  // A stream that goes on after malformed text has a way to refuse, and ending is not it.
  const bool has_quit = reply.ending == target::Ending::exited && reply.code != 0 && seen.reader.outlives_refusals();
  const std::string exit =
      has_quit ? formatted("exit {}", reply.code) : "";  // Ids hash it, so it is not describe_ending().
  if (const auto crash = refusals.crash_in(reply); crash && (crash->fatal || !just_refuses)) {
    const bool may_be_refusal =
        crash->is_deliberate && seen.reader.catches_nothing() && !seen.trial.expectation.acceptance;
    return Evidence{
        .detail = crash->signature(),
        .former_detail = crash->is_newly_recognised ? exit : crash->former_signature,
        .rarity_reason = may_be_refusal ? "the program throws this itself, and may mean it as a refusal" : ""};
  }
  if (refusals.says_no(reply)) return std::nullopt;
  if (has_quit) return Evidence{.detail = exit};
  const auto error = target::rpc_internal_error(reply.output);
  if (!error) return std::nullopt;
  return Evidence{.detail = crash::crash_in_error("JSON-RPC error -32603", error->message, error->data).signature()};
}

}  // namespace jostle::oracle
