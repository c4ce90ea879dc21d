#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "engine/case.hpp"
#include "fuzz/promises.hpp"
#include "mutate/spread.hpp"

namespace jostle::fuzzing {

/// The mutations of one case. Filling the same object again reuses its memory.
struct Stack {
  static constexpr std::size_t most_mutations = 4;

  std::array<mutate::Mutation, most_mutations> room;
  std::size_t count = 0;

  std::span<const mutate::Mutation> mutations() const { return {room.data(), count}; }
};

/// The order of one document's single mutations, pairs and stacks. It depends only on the document, the scope and the
/// seed. See docs/fuzz.md.
class Schedule {
 public:
  /// The document, the scope and the promises must outlive this.
  Schedule(const json::Document& document, const Scope& scope, const Promises& promises, Random random);

  /// Without its source. Nothing when the cases have run out, which they do only if no two mutations stack.
  std::optional<engine::CaseId> next();

  /// Makes all the mutations of a case, whichever are its parts. Returns false if it cannot be sent to this program.
  /// Threads may call it at once.
  bool fill(const engine::CaseId& id, Stack& out) const;

  /// The mutagen of a single mutation, and otherwise null. It is cheaper than fill().
  static const mutate::Mutagen* mutagen_of(const engine::CaseId& id);

 private:
  /// The first three are stages of single mutations.
  enum Kind : std::uint8_t { promised, first_of_shape, other_single, pair, stack };

  struct Stage {
    mutate::Space space;
    std::optional<mutate::Spread> spread;
  };

  std::optional<engine::CaseId> next_single();
  std::optional<engine::CaseId> next_pair();

  const Scope* scope_;
  const Promises* promises_;
  std::uint64_t seed_;
  std::deque<Stage> stages_;
  std::uint32_t stage_ = promised;
  std::vector<std::array<mutate::Slot, 2>> pairs_;
  std::optional<mutate::Space> stackable_;

  std::uint64_t cases_ = 0;
  std::uint64_t pairs_taken_ = 0;
  std::uint64_t stacks_ = 0;
  Stack scratch_;
};

}  // namespace jostle::fuzzing
