#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "engine/case.hpp"
#include "fuzz/phase.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/stacks.hpp"
#include "mutate/guard.hpp"
#include "mutate/spread.hpp"

namespace jostle::fuzzing {

/// The order of one document's single mutations, pairs and stacks. It depends only on the document, the scope and the
/// seed. See docs/fuzz.md.
class Schedule {
 public:
  /// The document, the scope and the promises must outlive this.
  Schedule(const json::Document& document, const Scope& scope, const Promises& promises, Random random);

  /// Without its source. Nothing when the cases have run out, which they do only if none can be part of a stack.
  std::optional<engine::CaseId> next(std::uint64_t position);

  /// Makes all the mutations of a case, whichever are its parts. Returns false if it cannot be sent to this program.
  /// Threads may call it at once.
  bool fill(const engine::CaseId& id, Stack& out) const;

  /// The mutagen of a single mutation, and otherwise null. It is cheaper than fill().
  static const mutate::Mutagen* mutagen_of(const engine::CaseId& id);

  /// How many single mutations there are. Until next() has given them all, it is an estimate for a large document.
  std::uint64_t singles() const;

  /// The single mutations at a value that are not of extreme size.
  std::vector<engine::CaseId> singles_at(json::TokenId token) const;

  /// For a single mutation whose mutagen has sizes.
  static engine::CaseId resized(engine::CaseId single, std::uint32_t size);

 private:
  /// The first three are spaces of single mutations.
  enum Kind : std::uint8_t { promised, first_of_shape, other_single, pair, stack };

  /// The single mutations of one space and phase.
  struct Queue {
    Kind kind;
    std::optional<Phase> phase;          ///< None for all but extreme sizes.
    std::optional<std::size_t> promise;  ///< That they are about. None for those that are about none.
    std::uint64_t quota;                 ///< So many are taken before the next queue has its turn.
    mutate::Spread spread;
  };

  /// Queues that take turns. One that runs out is dropped.
  struct Rotation {
    std::deque<Queue> queues;
    std::uint64_t taken = 0;  ///< From the first, in this turn.
  };

  Queue& add_queue(Rotation& rotation, Kind kind, std::optional<Phase> phase, std::uint64_t quota, Random& random);
  bool belongs_in(const Queue& queue, mutate::Slot slot);
  engine::CaseId single(Kind kind, mutate::Slot slot) const;
  std::optional<engine::CaseId> next_in(Queue& queue);
  std::optional<engine::CaseId> next_in(Rotation& rotation);
  std::optional<engine::CaseId> next_pair();

  const Scope* scope_;
  const Promises* promises_;
  std::deque<mutate::Space> spaces_;  ///< By Kind.
  mutate::Guard guard_;
  Stacks stacks_;
  Rotation promised_;
  Rotation ordinary_;
  Rotation extreme_;
  std::vector<std::array<mutate::Slot, 2>> pairs_;
  std::uint64_t singles_taken_ = 0;
  mutable std::optional<std::uint64_t> counted_singles_;
  std::uint64_t pairs_taken_ = 0;
  Stack scratch_;
};

}  // namespace jostle::fuzzing
