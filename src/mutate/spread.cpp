#include "mutate/spread.hpp"

#include <numeric>

#include "mutate/catalogue.hpp"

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

Slot Spread::Walk::next() {
  const std::uint64_t sites = block->sites->size();
  const std::uint64_t visit = taken % sites;
  const std::uint64_t round = taken++ / sites;
  const std::uint64_t site = (start + (visit * stride)) % sites;
  const std::uint64_t variant = is_inferring(*block->mutagen) ? round : (start + visit + round) % block->variants();
  return block->first + (site * block->variants()) + variant;
}

std::optional<Slot> Spread::next(const std::function<bool(Slot)>& is_wanted) {
  constexpr int most_slots_in_a_turn = 1024;
  while (true) {
    if (turn_ == walks_.size()) {
      std::erase_if(walks_, [](const Walk& walk) { return walk.taken == walk.block->size(); });
      turn_ = 0;
    }
    if (walks_.empty()) return std::nullopt;
    Walk& walk = walks_[turn_++];
    for (int slots = 0; slots < most_slots_in_a_turn && walk.taken < walk.block->size(); ++slots) {
      if (const Slot slot = walk.next(); is_wanted(slot)) return slot;
    }
  }
}

}  // namespace jostle::mutate
