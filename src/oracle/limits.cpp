// A run that passes a limit of time or size.
#include "oracle/oracle.hpp"

#include <algorithm>

namespace jostle::oracle {

namespace {

std::uint64_t count_values(std::string_view text) {
  return static_cast<std::uint64_t>(
      std::ranges::count_if(text, [](char byte) { return byte == ',' || byte == '[' || byte == '{'; }));
}

/// An honest answer may repeat the input many times over, and say a lot about each value that the case has added.
/// What goes beyond that is a loop that prints.
bool is_endless(const Observation& seen) {
  constexpr std::uint64_t most_repeats = 16;
  constexpr std::uint64_t most_bytes_for_a_value = 1024;
  const std::string& input = seen.trial.input.bytes;
  const target::Reply& usual = seen.baseline.reply;
  const std::uint64_t values = count_values(input);
  const std::uint64_t added = values - std::min(values, count_values(seen.baseline.input.bytes));
  const std::uint64_t honest =
      (most_repeats * (input.size() + usual.output.size() + usual.errors.size())) + (most_bytes_for_a_value * added);
  return std::min<std::uint64_t>(honest, most_bytes_for_a_value * input.size()) <= seen.reader.max_bytes();
}

}  // namespace

std::optional<Evidence> hung(const Observation& seen) {
  if (seen.trial.expectation.hint == Hint::slow) return std::nullopt;
  const target::Ending ending = seen.reply().ending;
  if (ending == target::Ending::timed_out || (ending == target::Ending::flooded && is_endless(seen))) return Evidence();
  return std::nullopt;
}

std::optional<Evidence> skipped(const Observation& seen) {
  const target::Ending ending = seen.reply().ending;
  if (ending == target::Ending::flooded || ending == target::Ending::unsent) return Evidence();
  if (seen.result != nullptr && seen.result->beyond_limits) return Evidence{.detail = seen.result->problem};
  return std::nullopt;
}

}  // namespace jostle::oracle
