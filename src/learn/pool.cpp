#include "learn/pool.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "mutate/stack.hpp"

namespace jostle::learn {
namespace {

using mutate::Action;
using mutate::Mutagen;

/// A finding is shown by its differences from the fixture, and those know nothing of the order of members.
bool is_usable(const Mutagen& mutagen) {
  return mutagen.validity() == mutate::Validity::valid && !mutagen.sizes && mutagen.action != Action::reorder &&
         mutagen.action != Action::rename;
}

bool gives_a_type(const Mutagen& mutagen) {
  return (mutagen.set == "classic" && mutagen.action != Action::remove && mutagen.action != Action::add) ||
         mutagen.name == "zero" || mutagen.name == "empty-string";
}

/// Those with many variants that seldom differ in effect wait for the last stage.
bool is_likely(const Mutagen& mutagen) {
  return mutagen.rarity == Rarity::everyday && mutagen.action != Action::add && mutagen.action != Action::append &&
         !mutagen.name.ends_with("-edge") && mutagen.name != "change-character";
}

struct Stage {
  bool (*applies)(Merit merit);
  bool (*takes)(const Mutagen& mutagen);
  bool is_local;     ///< Only at the changed value, and not at one value of each shape.
  bool is_everyday;  ///< Only the mutations that are.
  unsigned cost;     ///< An entry whose mutations cost twice as much has half the turns.
};

constexpr auto stages = std::to_array<Stage>({
    {[](Merit merit) { return merit.has_new_member; }, gives_a_type, true, false, 1},
    {[](Merit merit) { return merit.has_new_reply && merit.is_everyday; }, is_likely, false, true, 1},
    {[](Merit merit) { return merit.any(); }, is_usable, true, false, 4},
    {[](Merit merit) { return merit.any(); }, is_usable, false, false, 32},
});
constexpr std::uint32_t last_stage = stages.size() - 1;
constexpr std::uint64_t cost_factor_if_less_promising = 3;

}  // namespace

Pool::Pool(json::Document fixture, const Allowed& allowed, Random random) : allowed_(&allowed), random_(random) {
  add(std::move(fixture), json::root, 0, {});
}

std::optional<std::uint32_t> Pool::add(json::Document document, json::TokenId changed, unsigned depth, Merit merit) {
  // Those that only serve for repairs leave room for the others.
  const std::size_t share = merit.any() ? 1 : 2;
  if (!entries_.empty() && (share * entries_.size() >= most_entries || share * bytes_ >= most_bytes))
    return std::nullopt;
  bytes_ += document.source().size();
  entries_.push_back({std::move(document), changed, depth, merit});
  entries_.back().spaces.resize(stages.size());
  if (merit.any()) {
    turns_.emplace(clock_, size() - 1);
    ++promising_;
  }
  return size() - 1;
}

const mutate::Space& Pool::space_of(Entry& entry, std::uint32_t stage) {
  std::optional<mutate::Space>& space = entry.spaces[stage];
  if (space) return *space;
  const json::Document& document = entry.document;
  mutate::Places places = allowed_->places_in(document);
  if (stages.at(stage).is_local) {
    std::fill(places.begin(), places.begin() + entry.changed, false);
    std::fill(places.begin() + document[entry.changed].next, places.end(), false);
  }
  places = mutate::first_of_each_shape(document, places);
  std::vector<const Mutagen*> mutagens = allowed_->mutagens;
  std::erase_if(mutagens, [&](const Mutagen* one) { return !is_usable(*one) || !stages.at(stage).takes(*one); });
  return space.emplace(document, mutagens, places);
}

void Pool::end_stage(Entry& entry) {
  entry.spread.reset();
  if (++entry.stage == last_stage) --promising_;
}

std::optional<mutate::Slot> Pool::next_of(Entry& entry) {
  for (; entry.stage < stages.size(); end_stage(entry)) {
    const Stage& stage = stages.at(entry.stage);
    if (!stage.applies(entry.merit)) continue;
    const mutate::Space& space = space_of(entry, entry.stage);
    if (!entry.spread) {
      std::vector<const mutate::Block*> blocks;
      for (const mutate::Block& block : space.blocks()) blocks.push_back(&block);
      entry.spread.emplace(blocks, Random(random_.next()));
    }
    const auto is_wanted = [&](mutate::Slot slot) {
      return space.get(slot, scratch_) && allowed_->guard.allows(space, scratch_) &&
             (!stage.is_everyday || rarity_of(entry.document, scratch_) == Rarity::everyday);
    };
    if (const std::optional<mutate::Slot> slot = entry.spread->next(is_wanted)) return slot;
  }
  return std::nullopt;
}

std::optional<Pool::Choice> Pool::next() {
  while (!turns_.empty()) {
    const auto [time, number] = turns_.top();
    turns_.pop();
    clock_ = time;
    Entry& entry = entries_[number];
    const std::optional<mutate::Slot> slot = next_of(entry);
    if (!slot) continue;
    const bool is_better = entry.merit.has_new_shape || entry.stage == 0;
    turns_.emplace(time + (stages.at(entry.stage).cost * (is_better ? 1 : cost_factor_if_less_promising)), number);
    return Choice{number, entry.stage, *slot};
  }
  return std::nullopt;
}

void Pool::make(const Choice& choice, mutate::Mutation& out) const {
  if (const std::optional<mutate::Space>& space = entries_[choice.entry].spaces[choice.stage])
    space->make(space->block_of(choice.slot), choice.slot, out);
}

void Pool::prepare_stacks(std::uint32_t entry) { space_of(entries_[entry], last_stage); }

std::size_t Pool::draw_stack(std::uint32_t entry, Random random, std::span<mutate::Mutation> room) const {
  const std::optional<mutate::Space>& space = entries_[entry].spaces[last_stage];
  if (!space || space->size() == 0) return 0;
  const auto harmless_in = [&](const mutate::Block& block, mutate::Slot slot, mutate::Mutation& drawn) {
    return space->make(block, slot, drawn) && allowed_->guard.allows(*space, drawn) ? &drawn : nullptr;
  };
  return mutate::draw_stack_by_mutagen(*space, random, room.first(2 + random.below(room.size() - 1)), harmless_in);
}

}  // namespace jostle::learn
