// Whether the program took what it should, and only that.
#include "oracle/oracle.hpp"

namespace jostle::oracle {

std::optional<Evidence> rejected(const Observation& seen) {
  const Expectation expected = seen.trial.expectation;
  if (!seen.accepted && (expected.same_result || expected.acceptance)) return Evidence();
  return std::nullopt;
}

std::optional<Evidence> not_rejected(const Observation& seen) {
  if (seen.accepted && seen.trial.expectation.refusal) return Evidence();
  return std::nullopt;
}

}  // namespace jostle::oracle
