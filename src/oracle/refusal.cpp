// Whether the program took what it should, and only that.
#include "oracle/conformity.hpp"
#include "oracle/oracle.hpp"

namespace jostle::oracle {

std::optional<Evidence> rejected(const Observation& seen) {
  const Expectation expected = seen.trial.expectation;
  if (!seen.accepted && (expected.same_result || expected.acceptance)) return Evidence();
  return refused_though_valid(seen);
}

std::optional<Evidence> not_rejected(const Observation& seen) {
  if (seen.accepted && seen.trial.expectation.refusal) return Evidence();
  return accepted_though_invalid(seen);
}

}  // namespace jostle::oracle
