#include "mutate/siblings.hpp"

#include <map>

namespace jostle::mutate {
namespace {

constexpr std::size_t most_pairs = 100'000;
constexpr std::size_t most_partners = 64;

/// What can be done to the members of one object.
struct MemberSlots {
  std::vector<Slot> removals;
  std::vector<Slot> to_null;
  std::vector<Slot> from_null;
};

std::map<json::TokenId, MemberSlots> member_slots_by_object(const Space& space) {
  const json::Document& document = space.document();
  std::map<json::TokenId, MemberSlots> objects;
  for (const Block& block : space.blocks()) {
    const Mutagen& mutagen = *block.mutagen;
    const bool removes = mutagen.action == Action::remove;
    if (!removes && (mutagen.set != "classic" || mutagen.action != Action::replace)) continue;
    const bool gives_null = mutagen.choices.front() == "null";
    for (const json::TokenId site : *block.sites) {
      if (!document.is_member(site)) continue;
      if (!removes && gives_null == (document.kind(site) == json::Kind::null)) continue;
      MemberSlots& slots = objects[space.parents()[site]];
      std::vector<Slot>& changes = gives_null ? slots.to_null : slots.from_null;
      (removes ? slots.removals : changes).push_back(block.slots_at(site).begin);
    }
  }
  return objects;
}

}  // namespace

std::vector<std::array<Slot, 2>> sibling_pairs(const Space& space, Random random) {
  const std::map<json::TokenId, MemberSlots> objects = member_slots_by_object(space);
  std::vector<std::array<Slot, 2>> pairs;
  for (const auto changes : {&MemberSlots::from_null, &MemberSlots::to_null}) {
    const std::size_t before = pairs.size();
    for (const auto& [object, slots] : objects) {
      const std::size_t members = slots.removals.size();
      for (const Slot change : slots.*changes) {
        const std::size_t start = members > most_partners ? random.below(members) : 0;
        for (std::size_t i = 0; i < std::min(members, most_partners) && pairs.size() - before < most_pairs; ++i)
          pairs.push_back({slots.removals[(start + i) % members], change});
      }
    }
    random.shuffle(std::span(pairs).subspan(before));
  }
  return pairs;
}

}  // namespace jostle::mutate
