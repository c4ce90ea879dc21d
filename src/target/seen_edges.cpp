#include "target/seen_edges.hpp"

#include <cstring>

namespace jostle::target {
namespace {

using CounterWord = std::uint64_t;

CounterWord word_at(const std::uint8_t* bytes) {
  CounterWord word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// It runs for every case, on thousands of counters.
bool share_a_bit(std::span<const std::uint8_t> counters, const std::uint8_t* masks) {
  CounterWord shared = 0;
  std::size_t at = 0;
  for (; at + sizeof shared <= counters.size(); at += sizeof shared)
    shared |= word_at(&counters[at]) & word_at(masks + at);
  for (; at < counters.size(); ++at) shared |= counters[at] & masks[at];
  return shared != 0;
}

}  // namespace

std::shared_ptr<Coverage> SeenEdges::coverage_in(std::span<const std::uint8_t> counters, Watch watch) {
  if (watch == Watch::nothing) return nullptr;
  if (unseen_.size() < counters.size()) unseen_.resize(counters.size(), 0xFF);
  if (watch == Watch::news && !share_a_bit(counters, unseen_.data())) return nullptr;
  auto coverage = std::make_shared<Coverage>();
  for (Edge edge = 0; edge < counters.size(); ++edge) {
    if (counters[edge] == 0) continue;
    coverage->edges.push_back(edge);
    if (watch == Watch::news) unseen_[edge] = 0;
  }
  return coverage;
}

}  // namespace jostle::target
