#include "fuzz/stacks.hpp"

#include <algorithm>
#include <utility>

#include "mutate/stack.hpp"

namespace jostle::fuzzing {
namespace {

using mutate::Block;
using mutate::Mutation;
using mutate::Slot;

constexpr Slot most_permissions = 1U << 20;
constexpr Slot most_kept_mutations = 1U << 14;
constexpr std::size_t largest_document_to_keep_them_for = 8U << 10;

/// After so many stacks for each pair of slots, most of the short ones would be repeats.
constexpr std::uint64_t stacks_for_a_pair = 2;

}  // namespace

Stacks::Stacks(mutate::Space space, const mutate::Guard& guard, std::uint64_t seed)
    : space_(std::move(space)), guard_(&guard), seed_(seed), permissions_(std::min(space_.size(), most_permissions)) {}

std::uint64_t Stacks::next() {
  // By then they have cost about as much as making all mutations does.
  if (taken_ == space_.size()) keep_mutations();
  return taken_++;
}

void Stacks::keep_mutations() {
  if (space_.size() > most_kept_mutations || space_.document().source().size() > largest_document_to_keep_them_for)
    return;
  kept_.resize(space_.size());
  for (Slot slot = 0; slot < space_.size(); ++slot) {
    if (Mutation made; make(space_.block_of(slot), slot, made) != nullptr) kept_[slot] = std::move(made);
  }
}

const Mutation* Stacks::make(const Block& block, Slot slot, Mutation& room) const {
  if (!space_.make(block, slot, room)) return nullptr;
  const bool has_entry = slot < permissions_.size();
  Permission permission = has_entry ? permissions_[slot].load(std::memory_order_relaxed) : Permission::unknown;
  if (permission == Permission::unknown) {
    permission = guard_->allows(space_, room) ? Permission::given : Permission::denied;
    if (has_entry) permissions_[slot].store(permission, std::memory_order_relaxed);
  }
  return permission == Permission::given ? &room : nullptr;
}

bool Stacks::fill(std::uint64_t number, Stack& out) const {
  Random random(seed_, number);
  const bool has_had_pairs = number / space_.size() > stacks_for_a_pair * space_.size();
  const std::size_t wanted = has_had_pairs ? Stack::most_mutations : 2 + random.below(Stack::most_mutations - 1);
  const auto mutation_in = [this](const Block& block, Slot slot, Mutation& room) -> const Mutation* {
    if (kept_.empty()) return make(block, slot, room);
    const std::optional<Mutation>& kept = kept_[slot];
    return kept ? &*kept : nullptr;
  };
  out.count = mutate::draw_stack_by_mutagen(space_, random, std::span(out.room).first(wanted), mutation_in);
  return out.count >= 2;
}

}  // namespace jostle::fuzzing
