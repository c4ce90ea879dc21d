#pragma once

#include <cstdint>
#include <vector>

namespace jostle::engine {

/// The hashes of the inputs that were explored. After a million it starts afresh, so that memory stays flat.
class SentInputs {
 public:
  /// Returns false if it has this one already.
  bool add(std::uint64_t hash);

  bool has(std::uint64_t hash) const;

  /// For a hash that will soon be added. The table is larger than the processor's caches.
  /// Unless it is inlined, g++ takes it for a function without effect.
  [[gnu::always_inline]] void prefetch(std::uint64_t hash) const {
    if (!slots_.empty()) __builtin_prefetch(&slots_[hash & (slots_.size() - 1)]);
  }

  std::size_t size() const { return count_; }

 private:
  std::size_t slot_for(std::uint64_t entry) const;
  void make_room();

  // An open-addressed table, since a node for each input would cost more than a small function's run.
  std::vector<std::uint64_t> slots_;  ///< 0 is free.
  std::size_t count_ = 0;
};

}  // namespace jostle::engine
