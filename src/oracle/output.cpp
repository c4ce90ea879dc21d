// What the program answered to a case that it took.
#include "oracle/oracle.hpp"

#include <utility>
#include "base/words.hpp"
#include "oracle/conformity.hpp"

namespace jostle::oracle {

std::optional<Evidence> invalid_output(const Observation& seen) {
  if (seen.result == nullptr || seen.result->problem.empty()) return output_against_schema(seen);
  // One handler that hides errors behind a success is one cause, wherever they come from.
  std::string cause = trimmed(seen.reply().output).empty()
                          ? "no output"
                          : seen.reader.refusals().mistake_in(seen.reply(), seen.baseline.reply,
                                                              {seen.trial.input.bytes, seen.baseline.input.bytes});
  return Evidence{.detail = seen.result->problem, .cause = std::move(cause)};
}

std::optional<Evidence> changed(const Observation& seen) {
  if (!seen.accepted || !seen.trial.expectation.same_result) return std::nullopt;
  const target::Reply& before = seen.baseline.reply;
  // Only HTTP has more than one way to succeed.
  if (seen.reply().code != before.code) {
    return Evidence{compare::Mismatch{
        .place = "status", .before = describe_ending(before), .after = describe_ending(seen.reply())}};
  }
  if (seen.result == nullptr) return std::nullopt;
  auto mismatch = seen.reader.comparison().compare(seen.baseline.result, *seen.result);
  if (!mismatch) return std::nullopt;
  return Evidence{std::move(mismatch)};
}

}  // namespace jostle::oracle
