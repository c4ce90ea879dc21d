#include "mutate/spread.hpp"

#include <numeric>

namespace jostle::mutate {

Spread::Spread(std::span<const Block* const> blocks, Random random) {
  for (const Block* block : blocks) {
    const std::uint64_t sites = block->sites->size();
    std::uint64_t stride = 1 + random.below(sites);
    while (std::gcd(stride, sites) != 1) ++stride;
    walks_.push_back({block, random.below(block->size()), stride});
  }
  random.shuffle(std::span(walks_));
}

std::optional<Slot> Spread::next() {
  if (turn_ == walks_.size()) {
    std::erase_if(walks_, [](const Walk& walk) { return walk.taken == walk.block->size(); });
    turn_ = 0;
  }
  if (walks_.empty()) return std::nullopt;
  Walk& walk = walks_[turn_++];
  const Block& block = *walk.block;
  const std::uint64_t sites = block.sites->size();
  const std::uint64_t visit = walk.taken % sites;
  const std::uint64_t site = (walk.start + (visit * walk.stride)) % sites;
  const std::uint64_t variant = (walk.start + visit + (walk.taken / sites)) % block.variants();
  ++walk.taken;
  return block.first + (site * block.variants()) + variant;
}

}  // namespace jostle::mutate
