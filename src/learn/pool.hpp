#pragma once

#include <deque>
#include <optional>
#include <queue>
#include <vector>

#include "base/random.hpp"
#include "learn/allowed.hpp"
#include "mutate/space.hpp"
#include "mutate/spread.hpp"

namespace jostle::learn {

/// Why a document is in the pool, which decides how it is mutated further.
struct Merit {
  bool has_new_member = false;  ///< The program reads a member that the fixture lacks, at its changed value.
  bool has_new_reply = false;   ///< It was accepted, with a new kind of result.
  bool has_new_shape = false;   ///< That result has another shape, and not just other words.
  bool is_everyday = false;
  bool has_guess = false;  ///< A member in it has a value that was only guessed.

  bool has_new_code = false;  ///< It was the first to reach some of the program's code.

  bool any() const { return has_new_member || has_new_reply || has_new_code; }
};

/// The documents that learned cases are made from. None is ever dropped, so a case can always be made again.
class Pool {
 public:
  static constexpr std::size_t most_entries = 2000;
  static constexpr std::size_t most_bytes = std::size_t{8} << 20;

  /// One mutation of an entry.
  struct Choice {
    std::uint32_t entry;
    std::uint32_t stage;
    mutate::Slot slot;
  };

  /// `allowed` must outlive it. The first entry is the fixture.
  Pool(json::Document fixture, const Allowed& allowed, Random random);

  /// Returns its number, or nothing if the pool is full. `changed` is the value that its last step has changed. One
  /// without merit is not mutated, and only serves for repairs.
  std::optional<std::uint32_t> add(json::Document document, json::TokenId changed, unsigned depth, Merit merit);

  std::uint32_t size() const { return static_cast<std::uint32_t>(entries_.size()); }
  const json::Document& document(std::uint32_t entry) const { return entries_[entry].document; }
  unsigned depth(std::uint32_t entry) const { return entries_[entry].depth; }  ///< Steps from the fixture.
  Merit merit(std::uint32_t entry) const { return entries_[entry].merit; }

  /// The entries take turns, the more promising ones more often. Nothing when each has had all its mutations.
  std::optional<Choice> next();

  /// Whether some entry has its likelier mutations still to come.
  bool is_promising() const { return promising_ > 0; }

  /// Threads may call these at once. The second draws a few of an entry's mutations that stack.
  void make(const Choice& choice, mutate::Mutation& out) const;
  std::size_t draw_stack(std::uint32_t entry, Random random, std::span<mutate::Mutation> room) const;

  /// Makes draw_stack() possible for the entry.
  void prepare_stacks(std::uint32_t entry);

 private:
  struct Entry {
    json::Document document;
    json::TokenId changed;
    unsigned depth;
    Merit merit;
    std::uint32_t stage = 0;
    std::vector<std::optional<mutate::Space>> spaces;  ///< For each stage, once it has begun.
    std::optional<mutate::Spread> spread;              ///< Over that of the present stage.
  };

  /// When an entry has its next turn, on a clock that runs by the cost of its mutations.
  using Turn = std::pair<std::uint64_t, std::uint32_t>;

  const mutate::Space& space_of(Entry& entry, std::uint32_t stage);
  void end_stage(Entry& entry);
  std::optional<mutate::Slot> next_of(Entry& entry);

  const Allowed* allowed_;
  Random random_;
  std::deque<Entry> entries_;
  std::size_t bytes_ = 0;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> turns_;
  std::uint64_t clock_ = 0;
  std::size_t promising_ = 0;
  mutate::Mutation scratch_;
};

}  // namespace jostle::learn
