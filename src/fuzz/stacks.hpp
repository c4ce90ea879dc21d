#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "mutate/guard.hpp"

namespace jostle::fuzzing {

/// The mutations of one case. Filling the same object again reuses its memory.
struct Stack {
  static constexpr std::size_t most_mutations = 4;

  std::array<mutate::Mutation, most_mutations> room;
  std::size_t count = 0;

  std::span<const mutate::Mutation> mutations() const { return {room.data(), count}; }
};

/// The random stacks of one document, which are nearly all the cases of a long run. They draw the same mutations again
/// and again, so it keeps those of a small document, and of a larger one which of them the guard allows.
class Stacks {
 public:
  /// The guard must outlive it.
  Stacks(mutate::Space space, const mutate::Guard& guard, std::uint64_t seed);

  bool empty() const { return space_.size() == 0; }

  /// The number of a further stack.
  std::uint64_t next();

  /// Returns false if the draws gave no two mutations that go together. Threads may call it at once.
  bool fill(std::uint64_t number, Stack& out) const;

 private:
  enum class Permission : std::uint8_t { unknown, given, denied };

  const mutate::Mutation* make(const mutate::Block& block, mutate::Slot slot, mutate::Mutation& room) const;
  void keep_mutations();

  mutate::Space space_;
  const mutate::Guard* guard_;
  std::uint64_t seed_;
  std::uint64_t taken_ = 0;
  std::vector<std::optional<mutate::Mutation>> kept_;         ///< By slot.
  mutable std::vector<std::atomic<Permission>> permissions_;  ///< For the first slots.
};

}  // namespace jostle::fuzzing
