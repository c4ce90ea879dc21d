#include <algorithm>

#include "oracle/oracle.hpp"

namespace jostle::oracle {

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
    if (!evidence.mismatch) evidence.mismatch = std::move(mismatch);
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
