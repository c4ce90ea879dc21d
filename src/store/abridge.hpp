#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "finding/finding.hpp"

// A report holds only as much of each input and reply as a person would look at; the saved finding has the rest.
namespace jostle::store {

/// Two texts, as what they share at both ends and what is between. No character is split.
struct SplitTexts {
  std::string_view lead;
  std::string_view before;
  std::string_view after;
  std::string_view trail;
};
SplitTexts split_at_difference(std::string_view before, std::string_view after);

/// Whether abridged() has left bytes out of the text.
bool has_gap(std::string_view text);

/// How many bytes it had before that.
std::uint64_t whole_size(std::string_view text);

/// Whether so much of it is controls or not UTF-8 that showing it would tell nothing.
bool is_binary(std::string_view bytes);

/// The two replies whose outputs the finding compares: the baseline's or the tested program's, and the one that
/// differs. Both are null if it has no reply.
template <typename AnyFinding>
auto compared_replies(AnyFinding& finding) {
  using Pair = std::array<decltype(&finding.baseline_reply), 2>;
  auto& replies = finding.verdict.replies;
  const std::vector<unsigned>& camps = finding.verdict.camps;
  for (std::size_t i = 1; i < camps.size() && i < replies.size(); ++i) {
    if (camps[i] != 0) return Pair{&replies.front(), &replies[i]};
  }
  return replies.empty() ? Pair{} : Pair{&finding.baseline_reply, &replies.front()};
}

/// With large inputs cut to the surroundings of the edit, and large replies to their ends. Doing it twice changes
/// nothing more, so a report that is read back shows what it showed at first.
finding::Finding abridged(finding::Finding finding);
finding::Report abridged(finding::Report report);

}  // namespace jostle::store
