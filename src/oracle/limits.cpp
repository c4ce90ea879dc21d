// A run that passes a limit of time or size.
#include "oracle/oracle.hpp"

namespace jostle::oracle {

std::optional<Evidence> hung(const Observation& seen) {
  // An honest answer to a large input may be larger still. To a small one, it is a loop that prints.
  const bool is_small = seen.trial.input.bytes.size() <= seen.reader.max_bytes() / 1024;
  const target::Ending ending = seen.reply().ending;
  if (ending == target::Ending::timed_out || (ending == target::Ending::flooded && is_small)) return Evidence();
  return std::nullopt;
}

std::optional<Evidence> skipped(const Observation& seen) {
  if (seen.reply().ending == target::Ending::flooded) return Evidence();
  if (seen.result != nullptr && seen.result->beyond_limits) return Evidence{.detail = seen.result->problem};
  return std::nullopt;
}

}  // namespace jostle::oracle
