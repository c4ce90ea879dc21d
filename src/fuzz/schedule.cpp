#include "fuzz/schedule.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

#include "mutate/catalogue.hpp"
#include "mutate/siblings.hpp"
#include "mutate/swaps.hpp"

namespace jostle::fuzzing {
namespace {

using engine::CaseId;

// A large fixture has more single mutations than any run has cases, so the later kinds do not wait for their end.
constexpr std::uint64_t cases_for_promises_alone = 200;
constexpr std::uint64_t cases_before_pairs = 700;
constexpr std::uint64_t cases_before_stacks = 5000;
// From then on, how many of the cases each kind has.
constexpr std::uint64_t cases_for_one_promise = 2;
constexpr std::uint64_t cases_for_one_pair = 5;
constexpr std::uint64_t cases_for_one_stack = 3;
constexpr std::uint64_t extremes_in_a_thousand = 50;

constexpr std::uint64_t no_quota = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t slots_counted_in_a_block = 1024;

struct Turn {
  Phase phase;
  bool is_first_of_shape;
  std::uint64_t quota;
};

/// As a rule, the first round of these fits in a run of the default length.
constexpr auto turns = std::to_array<Turn>({
    {Phase::emptied, true, 400},
    {Phase::emptied, false, 50},
    {Phase::wrong_type, true, 150},
    {Phase::inferred, true, 170},
    {Phase::boundary, true, 150},
    {Phase::structure, true, 40},
    {Phase::syntax, true, 45},
    {Phase::inferred, false, 50},
    {Phase::wrong_type, false, 40},
    {Phase::boundary, false, 60},
    {Phase::structure, false, 30},
    {Phase::syntax, false, 10},
});

mutate::Space stackable_space(const json::Document& document, const Scope& scope, const Promises& promises) {
  std::vector<const mutate::Mutagen*> mutagens = scope.mutagens;
  // Most variants of those that infer do not apply, so they would waste the draws.
  std::erase_if(mutagens, [](const mutate::Mutagen* mutagen) {
    return mutagen->validity() != mutate::Validity::valid || mutagen->sizes || is_inferring(*mutagen);
  });
  return {document, mutagens, promises.allowed()};
}

// A single mutation's first number is its slot. The second has its mutagen's row in the catalogue in the low half, and
// its size in the high half if it has been resized.
std::uint32_t row_in(const CaseId& single) { return static_cast<std::uint32_t>(single.numbers[1]); }
std::uint32_t size_in(const CaseId& single) { return static_cast<std::uint32_t>(single.numbers[1] >> 32); }

}  // namespace

Schedule::Schedule(const json::Document& document, const Scope& scope, const Promises& promises, Random random)
    : scope_(&scope),
      promises_(&promises),
      guard_(document),
      stacks_(stackable_space(document, scope, promises), guard_, random.next()) {
  mutate::Places first = mutate::first_of_each_shape(document, promises.allowed());
  mutate::Places rest = promises.allowed();
  for (json::TokenId id = json::root; id < document.size(); ++id) {
    first[id] = first[id] || promises.places()[id];
    rest[id] = rest[id] && !first[id];
  }
  for (const mutate::Places* places : {&promises.places(), &std::as_const(first), &std::as_const(rest)})
    spaces_.emplace_back(document, scope.mutagens, *places);

  // Each promise has its turn from the start, so that one with many cases leaves none untested.
  for (std::size_t promise = 0; promise < promises.count(); ++promise)
    add_queue(promised_, promised, std::nullopt, 1, random).promise = promise;
  for (const Turn& turn : turns) {
    const bool is_promised = scope.rejects_malformed && turn.phase == Phase::syntax && turn.is_first_of_shape;
    add_queue(is_promised ? promised_ : ordinary_, turn.is_first_of_shape ? first_of_shape : other_single, turn.phase,
              is_promised ? 1 : turn.quota, random);
  }
  for (const Kind kind : {first_of_shape, other_single})
    add_queue(extreme_, kind, Phase::extreme_size, no_quota, random);

  pairs_ = mutate::swap_pairs(spaces_[first_of_shape]);
  std::ranges::copy(mutate::sibling_pairs(spaces_[first_of_shape], random), std::back_inserter(pairs_));
}

Schedule::Queue& Schedule::add_queue(Rotation& rotation, Kind kind, std::optional<Phase> phase, std::uint64_t quota,
                                     Random& random) {
  std::vector<const mutate::Block*> blocks;
  for (const mutate::Block& block : spaces_[kind].blocks()) {
    if (!phase || has_phase(*block.mutagen, *phase)) blocks.push_back(&block);
  }
  return rotation.queues.emplace_back(
      Queue{kind, phase, std::nullopt, quota, mutate::Spread(blocks, Random(random.next()))});
}

std::optional<CaseId> Schedule::next(std::uint64_t position) {
  const bool is_stack_due = !stacks_.empty() && position >= cases_before_stacks && position % cases_for_one_stack == 1;
  std::optional<CaseId> id;
  if (position < cases_for_promises_alone || position % cases_for_one_promise == 0) id = next_in(promised_);
  if (!id && position % 1000 >= 1000 - extremes_in_a_thousand) id = next_in(extreme_);
  if (!id && position >= cases_before_pairs && position % cases_for_one_pair == 0) id = next_pair();
  if (!id && !is_stack_due) id = next_in(ordinary_);
  if (!id && !is_stack_due) id = next_in(promised_);
  if (!id && !is_stack_due) id = next_pair();
  if (!id && !is_stack_due) id = next_in(extreme_);
  if (id || stacks_.empty()) return id;
  return CaseId{.parts = CaseId::all_of(Stack::most_mutations), .kind = stack, .numbers = {stacks_.next()}};
}

std::optional<CaseId> Schedule::next_in(Rotation& rotation) {
  std::deque<Queue>& queues = rotation.queues;
  for (; !queues.empty(); queues.pop_front(), rotation.taken = 0) {
    if (rotation.taken == queues.front().quota) {
      queues.push_back(std::move(queues.front()));
    } else if (const std::optional<CaseId> id = next_in(queues.front())) {
      ++rotation.taken;
      ++singles_taken_;
      return id;
    }
  }
  return std::nullopt;
}

/// An extreme size waits for its turn even if a promise is about it.
bool Schedule::belongs_in(const Queue& queue, mutate::Slot slot) {
  const mutate::Space& space = spaces_[queue.kind];
  const mutate::Block& block = space.block_of(slot);
  const json::TokenId token = block.token_of(slot);
  const Phase phase = phase_of(*block.mutagen, block.choice_of(slot), space.document().kind(token));
  if ((queue.phase ? phase != queue.phase : phase == Phase::extreme_size) || !fill(single(queue.kind, slot), scratch_))
    return false;
  const bool may_be_promised = promises_->places()[token] && phase != Phase::extreme_size;
  return queue.promise == (may_be_promised ? promises_->first_about(scratch_.room.front()) : std::nullopt);
}

std::optional<CaseId> Schedule::next_in(Queue& queue) {
  const auto slot = queue.spread.next([&](mutate::Slot some) { return belongs_in(queue, some); });
  return slot ? std::optional(single(queue.kind, *slot)) : std::nullopt;
}

CaseId Schedule::single(Kind kind, mutate::Slot slot) const {
  const auto row = static_cast<std::uint64_t>(spaces_[kind].block_of(slot).mutagen - mutate::catalogue().data());
  return {.kind = kind, .numbers = {slot, row}};
}

CaseId Schedule::resized(CaseId single, std::uint32_t size) {
  single.numbers[1] = (std::uint64_t{size} << 32) | row_in(single);
  return single;
}

const mutate::Mutagen* Schedule::mutagen_of(const CaseId& id) {
  return id.kind < pair ? &mutate::catalogue()[row_in(id)] : nullptr;
}

std::uint64_t Schedule::singles() const {
  if (promised_.queues.empty() && ordinary_.queues.empty() && extreme_.queues.empty()) return singles_taken_;
  if (!counted_singles_) {
    counted_singles_ = spaces_[first_of_shape].count_mutations(slots_counted_in_a_block) +
                       spaces_[other_single].count_mutations(slots_counted_in_a_block);
  }
  return std::max(*counted_singles_, singles_taken_);
}

std::vector<CaseId> Schedule::singles_at(json::TokenId token) const {
  std::vector<CaseId> ids;
  Stack made;
  for (const Kind kind : {first_of_shape, other_single}) {
    for (const mutate::Block& block : spaces_[kind].blocks()) {
      const mutate::Slots slots = block.slots_at(token);
      for (mutate::Slot slot = slots.begin; slot < slots.end; ++slot) {
        const Phase phase = phase_of(*block.mutagen, block.choice_of(slot), spaces_[kind].document().kind(token));
        if (phase != Phase::extreme_size && fill(single(kind, slot), made)) ids.push_back(single(kind, slot));
      }
    }
  }
  return ids;
}

std::optional<CaseId> Schedule::next_pair() {
  while (pairs_taken_ < pairs_.size()) {
    const CaseId id{.parts = CaseId::all_of(2), .kind = pair, .numbers = pairs_[pairs_taken_++]};
    if (fill(id, scratch_)) return id;
  }
  return std::nullopt;
}

bool Schedule::fill(const CaseId& id, Stack& out) const {
  if (id.kind == stack) return stacks_.fill(id.numbers[0], out);
  const mutate::Space& space = spaces_[id.kind == pair ? std::uint32_t{first_of_shape} : id.kind];
  out.count = id.kind == pair ? 2 : 1;
  if (id.kind != pair && size_in(id) > 0) return space.make_resized(id.numbers[0], size_in(id), out.room.front());
  for (std::size_t i = 0; i < out.count; ++i) {
    if (!space.get(id.numbers[i], out.room[i]) || !guard_.allows(space, out.room[i])) return false;
    if (scope_->one_line && out.room[i].text.find('\n') != std::string::npos) return false;
  }
  return out.count == 1 || mutate::can_stack(out.room[0], out.room[1]);
}

}  // namespace jostle::fuzzing
