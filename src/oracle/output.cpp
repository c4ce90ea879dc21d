// What the program answered to a case that it took.
#include "oracle/oracle.hpp"

#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <utility>

#include "base/words.hpp"
#include "compare/repeats.hpp"
#include "json/document.hpp"
#include "oracle/conformity.hpp"
#include "oracle/later.hpp"

namespace jostle::oracle {
namespace {

std::string without_spaces(std::string text) {
  std::erase_if(text, json::is_space);
  return text;
}

/// A `size` by itself may count what the program has read, as of a list. One of bytes follows the input's length.
bool may_count_bytes(const compare::Mismatch& mismatch, std::string_view usual, std::string_view sent) {
  constexpr std::size_t shortest_checksum = 7;
  const auto is_size = [](const std::optional<std::string>& text) {
    return text && text->size() < shortest_checksum && consists_of(*text, "0123456789");
  };
  if (mismatch.settled_by.size() > 2 || !is_size(mismatch.before) || !is_size(mismatch.after)) return true;
  const std::ptrdiff_t change = std::stoi(mismatch.after.value_or("")) - std::stoi(mismatch.before.value_or(""));
  const std::ptrdiff_t growth = std::ssize(sent) - std::ssize(usual);
  return change > 0 ? change <= growth : change >= growth;
}

/// A hash that only member order changes was meant to be of the value. One that white space changes never was, but
/// pauses in delivery change no byte.
bool only_measures_bytes(const compare::Mismatch& mismatch, const std::string& usual, const json::Input& sent) {
  return mismatch.is_incidental() && sent.cuts.empty() && without_spaces(usual) == without_spaces(sent.bytes) &&
         may_count_bytes(mismatch, usual, sent.bytes);
}

/// Why the program probably means its output to differ so, or nothing.
std::string reason_for(const compare::Mismatch& mismatch, const Observation& seen) {
  const std::string& usual = seen.baseline.input.bytes;
  const std::string& sent = seen.trial.input.bytes;
  if (only_measures_bytes(mismatch, usual, seen.trial.input))
    return "the output only measures or hashes the input's bytes";
  if (seen.result->document) return "";  // JSON is compared by value, so only text can repeat a spelling.
  const compare::TextPair outputs{seen.baseline.reply.output, seen.reply().output};
  if (differ_in_number_spelling(outputs)) return "the output only writes the same number in another way";
  return repeats_member_order({usual, sent}, outputs) ? "the output only repeats the input's order of members" : "";
}

}  // namespace

std::optional<Evidence> invalid_output(const Observation& seen) {
  if (seen.result == nullptr || seen.result->problem.empty()) {
    std::optional<Evidence> flaw = output_against_schema(seen);
    return flaw ? flaw : reply_against_description(seen);
  }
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
  if (seen.result == nullptr) return changed_in_read_back(seen);
  auto mismatch = seen.reader.comparison().compare(seen.baseline.result, *seen.result);
  if (!mismatch) return changed_in_read_back(seen);
  std::string reason = reason_for(*mismatch, seen);
  return Evidence{.mismatch = std::move(mismatch), .rarity_reason = std::move(reason)};
}

}  // namespace jostle::oracle
