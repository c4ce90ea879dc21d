#include "mutate/swaps.hpp"

#include <algorithm>
#include <set>

#include "mutate/makers.hpp"
#include "mutate/relations/relations.hpp"
#include "mutate/value.hpp"

namespace jostle::mutate {
namespace {

constexpr std::size_t most_swaps_tried = 1000;

/// The slot that gives one value that of another. It may be any mutagen's, since only the first to offer it keeps it.
std::optional<Slot> slot_copying(const Space& space, json::TokenId from, json::TokenId to) {
  Mutation mutation;
  for (const Block& block : space.blocks()) {
    if (block.mutagen->action != Action::replace || block.mutagen->sizes) continue;
    const Slots slots = block.slots_at(to);
    for (Slot slot = slots.begin; slot < slots.end; ++slot) {
      if (space.make(block, slot, mutation) && same_value({&space.document(), from}, mutation.value()) &&
          space.get(slot, mutation))
        return slot;
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::array<Slot, 2>> swap_pairs(const Space& space) {
  const auto blocks = space.blocks();
  const auto block =
      std::ranges::find(blocks, &make::same_as_partner, [](const Block& one) { return one.mutagen->make; });
  if (block == blocks.end()) return {};
  std::vector<std::array<Slot, 2>> pairs;
  std::set<std::pair<json::TokenId, json::TokenId>> tried;
  for (const auto relation : {&Partners::counterpart, &Partners::next}) {
    for (const auto& [token, partners] : space.relations()->partners) {
      const json::TokenId other = partners.*relation;
      if (tried.size() == most_swaps_tried) return pairs;
      if (other <= token || !std::ranges::binary_search(*block->sites, token) || !tried.emplace(token, other).second)
        continue;
      const auto first = slot_copying(space, other, token);
      const auto second = slot_copying(space, token, other);
      if (first && second) pairs.push_back({*first, *second});
    }
  }
  return pairs;
}

}  // namespace jostle::mutate
