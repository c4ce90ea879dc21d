// What the program answered to a case that it took.
#include "oracle/oracle.hpp"

#include <utility>

#include "base/words.hpp"
#include "compare/repeats.hpp"
#include "json/document.hpp"
#include "oracle/conformity.hpp"

namespace jostle::oracle {
namespace {

std::string without_spaces(std::string text) {
  std::erase_if(text, json::is_space);
  return text;
}

/// Why the program probably means its output to differ so, or nothing.
std::string reason_for(const compare::Mismatch& mismatch, const Observation& seen) {
  const std::string& usual = seen.baseline.input.bytes;
  const std::string& sent = seen.trial.input.bytes;
  // A hash that only member order changes was meant to be of the value. One that white space changes never was.
  if (mismatch.is_incidental() && without_spaces(usual) == without_spaces(sent))
    return "the output only measures or hashes the input's bytes";
  if (seen.result->document) return "";  // JSON is compared by value, so only text can repeat a spelling.
  const compare::TextPair outputs{seen.baseline.reply.output, seen.reply().output};
  if (differ_in_number_spelling(outputs)) return "the output only writes the same number in another way";
  return repeats_member_order({usual, sent}, outputs) ? "the output only repeats the input's order of members" : "";
}

}  // namespace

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
  std::string reason = reason_for(*mismatch, seen);
  return Evidence{.mismatch = std::move(mismatch), .rarity_reason = std::move(reason)};
}

}  // namespace jostle::oracle
