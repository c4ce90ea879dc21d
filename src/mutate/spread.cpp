#include "mutate/spread.hpp"

#include <numeric>

namespace jostle::mutate {

Spread::Spread(const Space& space, Random random) {
  for (const Block& block : space.blocks()) {
    const std::uint64_t sites = block.sites->size();
    std::uint64_t stride = 1 + random.below(sites);
    while (std::gcd(stride, sites) != 1) ++stride;
    walks_.push_back({&block, random.below(block.size()), stride});
  }
  random.shuffle(std::span(walks_));
}

std::optional<Slot> Spread::next() {
  for (;;) {
    if (turn_ == walks_.size()) {
      std::erase_if(walks_, [](const Walk& walk) { return walk.taken == walk.block->size(); });
      turn_ = 0;
      ++round_;
    }
    if (walks_.empty()) return std::nullopt;
    Walk& walk = walks_[turn_++];
    const Block& block = *walk.block;
    // A parser treats a fault in the syntax alike wherever it stands, so those get fewer turns.
    if (block.mutagen->validity() == Validity::malformed && round_ % 3 != 0) continue;
    const std::uint64_t sites = block.sites->size();
    const std::uint64_t visit = walk.taken % sites;
    const std::uint64_t site = (walk.start + (visit * walk.stride)) % sites;
    const std::uint64_t variant = (walk.start + visit + (walk.taken / sites)) % block.variants();
    ++walk.taken;
    return block.first + (site * block.variants()) + variant;
  }
}

}  // namespace jostle::mutate
