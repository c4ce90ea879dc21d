#include "mutate/space.hpp"

#include <algorithm>
#include <map>

#include "base/random.hpp"
#include "mutate/distinct.hpp"
#include "mutate/relations/relations.hpp"
#include "mutate/site.hpp"

namespace jostle::mutate {
namespace {

std::vector<Block> blocks_of(const json::Document& document, std::span<const Mutagen* const> mutagens,
                             const Places& places) {
  std::map<Sites, decltype(Block::sites)> lists;
  std::vector<Block> blocks;
  for (const Mutagen* mutagen : mutagens) {
    auto& list = lists[mutagen->sites];
    if (!list) list = std::make_shared<std::vector<json::TokenId>>(find_sites(document, mutagen->sites, places));
    blocks.push_back({mutagen, list});
  }
  return blocks;
}

bool needs_relations(const Block& block) { return block.mutagen->set == "references" || block.mutagen->set == "shape"; }

/// Nothing is known of the later sites, and passing over their empty slots would take long.
void keep_outlined_sites(Block& block) {
  const auto end = std::ranges::lower_bound(*block.sites, Outline::most_tokens);
  if (end != block.sites->end()) block.sites = std::make_shared<std::vector<json::TokenId>>(block.sites->begin(), end);
}

}  // namespace

Slots Block::slots_at(json::TokenId token) const {
  const auto [from, to] = std::equal_range(sites->begin(), sites->end(), token);
  return {first + (static_cast<Slot>(from - sites->begin()) * variants()),
          first + (static_cast<Slot>(to - sites->begin()) * variants())};
}

Space::Space(const json::Document& document, std::span<const Mutagen* const> mutagens, const Places& places)
    : Space(document, blocks_of(document, mutagens, places)) {}

Space::Space(const json::Document& document, std::vector<Block> blocks)
    : document_(&document), parents_(document.parents()), blocks_(std::move(blocks)) {
  for (Block& block : blocks_) {
    if (needs_relations(block)) keep_outlined_sites(block);
  }
  std::erase_if(blocks_, [](const Block& block) { return block.size() == 0; });
  for (Block& block : blocks_) {
    block.first = size_;
    firsts_.push_back(size_);
    size_ += block.size();
  }
  if (std::ranges::any_of(blocks_, needs_relations)) relations_ = std::make_shared<Relations>(document, parents_);
}

const Block& Space::block_of(Slot slot) const {
  // Slots come at random, so counting without a branch beats a binary search.
  std::size_t begun = 0;
  for (const Slot first : firsts_) begun += first <= slot ? 1 : 0;
  return blocks_[begun - 1];
}

std::uint64_t Space::count_mutations(std::uint64_t sample) const {
  std::uint64_t total = 0;
  Mutation mutation;
  Random random(0);
  for (const Block& block : blocks_) {
    // Those with sizes apply everywhere, and are costly to make.
    if (block.mutagen->sizes) {
      total += block.size();
      continue;
    }
    const std::uint64_t tries = std::min(block.size(), sample);
    std::uint64_t found = 0;
    for (Slot i = 0; i < tries; ++i)
      found += get(block.first + (tries == block.size() ? i : random.below(block.size())), mutation) ? 1 : 0;
    total += found * block.size() / tries;
  }
  return total;
}

bool Space::get(Slot slot, Mutation& out) const {
  return make(block_of(slot), slot, out) && is_distinct(*this, slot, out);
}

bool Space::make_resized(Slot slot, std::uint32_t size, Mutation& out) const {
  const Block& block = block_of(slot);
  const json::TokenId token = block.token_of(slot);
  out = {.mutagen = block.mutagen, .token = token, .span = document_->span(token)};
  return block.mutagen->make({document_, parents_, token, std::to_string(size), relations()}, out);
}

bool Space::make(const Block& block, Slot slot, Mutation& out) const {
  const Slot site = (slot - block.first) / block.variants();
  const Slot variant = (slot - block.first) % block.variants();
  const Mutagen& mutagen = *block.mutagen;
  out.mutagen = &mutagen;
  out.token = (*block.sites)[site];
  out.span = document_->span(out.token);
  out.text.clear();
  out.name.clear();
  out.value_offset = 0;
  if (mutagen.make != nullptr)
    return mutagen.make({document_, parents_, out.token, mutagen.choices[variant], relations()}, out);
  out.text = block.replacements[site];
  return true;
}

}  // namespace jostle::mutate
