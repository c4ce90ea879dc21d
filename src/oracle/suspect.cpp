#include "base/text.hpp"
#include "oracle/oracle.hpp"

namespace jostle::oracle {

std::optional<Evidence> suspect(const Observation& seen) {
  auto suspicion = seen.reader.refusals().suspicion_of(seen.reply(), seen.baseline.reply, seen.accepted,
                                                       {seen.trial.input.bytes, seen.baseline.input.bytes});
  if (!suspicion) return std::nullopt;
  return Evidence{.detail = std::move(suspicion->signature),
                  .rule = suspicion->text.empty() ? "--fail-on hint" : "--crash-on " + shell_word(suspicion->text)};
}

}  // namespace jostle::oracle
