#include "fuzz/schedule.hpp"

#include <algorithm>
#include <iterator>

#include "mutate/catalogue.hpp"
#include "mutate/makers.hpp"
#include "mutate/siblings.hpp"
#include "mutate/stack.hpp"

namespace jostle::fuzzing {
namespace {

using engine::CaseId;

// A large fixture has more single mutations than any run has cases, so the later kinds do not wait for their end.
constexpr std::uint64_t cases_before_pairs = 750;
constexpr std::uint64_t cases_before_stacks = 5000;

bool is_stackable(const mutate::Mutagen* mutagen) {
  return mutagen->validity() == mutate::Validity::valid && mutagen->make != mutate::make::long_array;
}

}  // namespace

Schedule::Schedule(const json::Document& document, const Scope& scope, const Promises& promises, Random random)
    : scope_(&scope), promises_(&promises), seed_(random.next()) {
  mutate::Places first = mutate::first_of_each_shape(document, promises.allowed());
  mutate::Places rest = promises.allowed();
  for (json::TokenId id = json::root; id < document.size(); ++id) {
    first[id] = first[id] || promises.places()[id];
    rest[id] = rest[id] && !first[id];
  }
  for (const mutate::Places* places : {&promises.places(), &std::as_const(first), &std::as_const(rest)}) {
    Stage& stage = stages_.emplace_back(Stage{mutate::Space(document, scope.mutagens, *places)});
    stage.spread.emplace(stage.space, Random(random.next()));
  }
  pairs_ = mutate::sibling_pairs(stages_[first_of_shape].space, random);

  std::vector<const mutate::Mutagen*> mutagens;
  std::ranges::copy_if(scope.mutagens, std::back_inserter(mutagens), is_stackable);
  stackable_.emplace(document, mutagens, promises.allowed());
  if (stackable_->size() == 0 || !fill({.kind = stack}, scratch_)) stackable_.reset();
}

std::optional<CaseId> Schedule::next() {
  const bool is_stack_due = stackable_ && cases_ >= cases_before_stacks && cases_ % 3 == 1;
  const bool is_pair_due = cases_ >= cases_before_pairs && cases_ % 3 == 0;
  std::optional<CaseId> id;
  if (is_pair_due) id = next_pair();
  if (!id && !is_stack_due) id = next_single();
  if (!id && !is_stack_due) id = next_pair();
  if (!id && stackable_)
    id = CaseId{.parts = CaseId::all_of(Stack::most_mutations), .kind = stack, .numbers = {stacks_++}};
  if (id) ++cases_;
  return id;
}

/// Its numbers are its slot, and its mutagen's row in the catalogue.
std::optional<CaseId> Schedule::next_single() {
  for (; stage_ < stages_.size(); ++stage_) {
    while (const auto slot = stages_[stage_].spread->next()) {
      CaseId id{.kind = stage_, .numbers = {*slot}};
      if (!fill(id, scratch_)) continue;
      const mutate::Mutation& mutation = scratch_.room.front();
      id.numbers[1] = static_cast<std::uint64_t>(mutation.mutagen - mutate::catalogue().data());
      const bool is_promised = promises_->places()[mutation.token] &&
                               (promises_->refusing(mutation) != nullptr || promises_->ignores(mutation));
      if (is_promised == (stage_ == promised)) return id;
    }
  }
  return std::nullopt;
}

const mutate::Mutagen* Schedule::mutagen_of(const CaseId& id) {
  return id.kind < pair ? &mutate::catalogue()[id.numbers[1]] : nullptr;
}

std::optional<CaseId> Schedule::next_pair() {
  while (pairs_taken_ < pairs_.size()) {
    const CaseId id{.parts = CaseId::all_of(2), .kind = pair, .numbers = pairs_[pairs_taken_++]};
    if (fill(id, scratch_)) return id;
  }
  return std::nullopt;
}

bool Schedule::fill(const CaseId& id, Stack& out) const {
  if (id.kind == stack) {
    Random random(seed_, id.numbers[0]);
    const std::size_t wanted = 2 + random.below(Stack::most_mutations - 1);
    out.count = mutate::draw_stack_by_mutagen(*stackable_, random, std::span(out.room).first(wanted));
    return out.count >= 2;
  }
  const mutate::Space& space = stages_[id.kind == pair ? std::uint32_t{first_of_shape} : id.kind].space;
  out.count = id.kind == pair ? 2 : 1;
  for (std::size_t i = 0; i < out.count; ++i) {
    if (!space.get(id.numbers[i], out.room[i])) return false;
    if (scope_->one_line && out.room[i].text.find('\n') != std::string::npos) return false;
  }
  return out.count == 1 || mutate::can_stack(out.room[0], out.room[1]);
}

}  // namespace jostle::fuzzing
