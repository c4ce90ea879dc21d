#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "base/random.hpp"
#include "mutate/space.hpp"

namespace jostle::mutate {

/// Every slot of some blocks once, in an order of which any start is broad: the mutagens take turns, and each visits
/// all its sites before it returns to one with another variant. Those that infer have their likeliest
/// variants first, and keep that order. Memory does not grow with the document.
class Spread {
 public:
  Spread(std::span<const Block* const> blocks, Random random);

  /// The next slot that is wanted. A mutagen keeps its turn through those that are not, so one with few gets them
  /// early.
  std::optional<Slot> next(const std::function<bool(Slot)>& is_wanted);

 private:
  struct Walk {
    const Block* block;
    std::uint64_t start;
    std::uint64_t stride;  ///< Has no factor in common with the number of sites, so it reaches them all.
    Slot taken = 0;

    Slot next();
  };

  std::vector<Walk> walks_;
  std::size_t turn_ = 0;
};

}  // namespace jostle::mutate
