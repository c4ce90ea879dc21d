#include <algorithm>
#include <utility>

#include "base/prefix.hpp"
#include "base/words.hpp"
#include "compare/echo/alteration.hpp"
#include "json/compare.hpp"
#include "json/parse.hpp"
#include "json/pointer.hpp"
#include "oracle/oracle.hpp"

namespace jostle::oracle {
namespace {

bool continues_value(std::string_view text, std::size_t at) {
  return at < text.size() && (is_word_letter(text[at]) || text[at] == '.' || text[at] == '-' || text[at] == '+');
}

/// The word or number of a text in which it first differs from the other.
std::string_view differing_word(std::string_view text, std::string_view other) {
  std::size_t begin = common_prefix(text, other);
  std::size_t end = begin;
  while (begin > 0 && continues_value(text, begin - 1)) --begin;
  while (continues_value(text, end)) ++end;
  return trimmed(text.substr(begin, std::max(end - begin, std::size_t{1})), ".");
}

std::size_t occurrences_of(std::string_view word, std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = text.find(word); !word.empty() && at != std::string_view::npos;
       at = text.find(word, at + word.size())) {
    if ((at == 0 || !continues_value(text, at - 1)) && !continues_value(text, at + word.size())) ++count;
  }
  return count;
}

/// Whether the first of two results is the one that repeats the input where they differ.
bool is_first_faithful(const Observation& seen, const compare::Mismatch& mismatch, const compare::Result& first,
                       const compare::Result& second) {
  const std::string& input = seen.trial.input.bytes;
  if (const auto sent = json::try_parse(input).document; sent && mismatch.pointer) {
    const json::Pointer pointer = json::parse_pointer(*mismatch.pointer);
    const auto own = json::resolve(*sent, pointer);
    for (const compare::Result* result : {&second, &first}) {
      const auto token = result->document ? json::resolve(*result->document, pointer) : std::nullopt;
      if (own && token && !json::first_difference({&*sent, *own}, {&*result->document, *token}))
        return result == &first;
    }
  }
  // The value may have moved, or be inside text. What the edit brought counts for more than what the fixture had.
  const auto likeness = [&](const std::optional<std::string>& side, const std::optional<std::string>& other) {
    const std::string_view word = side ? differing_word(*side, other.value_or("")) : "";
    const std::size_t count = occurrences_of(word, input);
    return std::pair(count > occurrences_of(word, seen.baseline.input.bytes), count > 0);
  };
  return likeness(mismatch.before, mismatch.after) > likeness(mismatch.after, mismatch.before);
}

/// It goes from the input to the result, and otherwise from the other program to the tested one.
void add_mismatch(Evidence& evidence, compare::Mismatch mismatch, const Observation& seen, const compare::Result& first,
                  const compare::Result& second) {
  if (!is_first_faithful(seen, mismatch, first, second)) std::swap(mismatch.before, mismatch.after);
  if (mismatch.before && mismatch.after)
    evidence.cause = compare::alteration_between(*mismatch.before, *mismatch.after);
  evidence.mismatch = std::move(mismatch);
}

}  // namespace

std::optional<Evidence> disagreed(const Observation& seen) {
  const std::span<const target::Reply> replies = seen.replies;
  if (replies.size() == 1) return std::nullopt;
  const compare::Comparison& comparison = seen.reader.comparison();
  std::vector<compare::Result> results;
  std::vector<bool> taken;
  results.reserve(replies.size());
  for (const target::Reply& reply : replies) {
    taken.push_back(taken.empty() ? seen.accepted : seen.reader.is_acceptance(seen.baseline, reply));
    results.push_back(taken.back() ? comparison.read(reply.output) : compare::Result());
    if (results.back().beyond_limits || reply.ending == target::Ending::flooded) return std::nullopt;
  }
  Evidence evidence;
  const auto agree = [&](unsigned first, unsigned second) {
    if (!taken[first] || !taken[second]) return taken[first] == taken[second];
    if (!results[first].problem.empty() || !results[second].problem.empty())
      return replies[first].output == replies[second].output;
    auto mismatch = comparison.compare(results[first], results[second]);
    if (!mismatch) return true;
    if (!evidence.mismatch) add_mismatch(evidence, std::move(*mismatch), seen, results[first], results[second]);
    return false;
  };
  // A camp's number is its first program's.
  std::vector<unsigned>& camps = evidence.camps;
  for (unsigned program = 0; program < replies.size(); ++program) {
    unsigned camp = 0;
    while (camp < program && (camps[camp] != camp || !agree(camp, program))) ++camp;
    camps.push_back(camp);
  }
  if (std::ranges::max(camps) == 0) return std::nullopt;
  return evidence;
}

}  // namespace jostle::oracle
