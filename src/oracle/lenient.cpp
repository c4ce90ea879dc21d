#include "oracle/oracle.hpp"

namespace jostle::oracle {

std::optional<Evidence> lenient(const Observation& seen) {
  if (!seen.accepted || !seen.trial.expectation.malformed) return std::nullopt;
  if (seen.reader.refusals().complains(seen.reply(), seen.baseline.reply)) return std::nullopt;
  return Evidence{.rule = "--must-reject malformed"};
}

}  // namespace jostle::oracle
