#include "engine/sent_inputs.hpp"

#include <algorithm>
#include <utility>

namespace jostle::engine {

bool SentInputs::add(std::uint64_t hash) {
  if (2 * count_ >= slots_.size()) make_room();
  const std::uint64_t entry = std::max<std::uint64_t>(hash, 1);
  if (std::exchange(slots_[slot_for(entry)], entry) != 0) return false;
  ++count_;
  return true;
}

bool SentInputs::has(std::uint64_t hash) const {
  return count_ > 0 && slots_[slot_for(std::max<std::uint64_t>(hash, 1))] != 0;
}

std::size_t SentInputs::slot_for(std::uint64_t entry) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = entry & mask;
  while (slots_[at] != 0 && slots_[at] != entry) at = (at + 1) & mask;
  return at;
}

void SentInputs::make_room() {
  constexpr std::size_t fewest_slots = std::size_t{1} << 12;
  constexpr std::size_t most_slots = std::size_t{1} << 21;
  if (slots_.size() == most_slots) {
    std::ranges::fill(slots_, 0);
    count_ = 0;
    return;
  }
  const std::vector<std::uint64_t> old =
      std::exchange(slots_, std::vector<std::uint64_t>(std::max(fewest_slots, 8 * slots_.size())));
  for (const std::uint64_t entry : old) {
    if (entry != 0) slots_[slot_for(entry)] = entry;
  }
}

}  // namespace jostle::engine
