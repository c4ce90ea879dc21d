#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/random.hpp"
#include "mutate/space.hpp"

namespace jostle::mutate {

/// Every slot of some blocks once, in an order of which any start is broad: the mutagens take turns, and each visits
/// all its sites before it returns to one with another variant. Memory does not grow with the document.
class Spread {
 public:
  Spread(std::span<const Block* const> blocks, Random random);

  std::optional<Slot> next();

 private:
  struct Walk {
    const Block* block;
    std::uint64_t start;
    std::uint64_t stride;  ///< Has no factor in common with the number of sites, so it reaches them all.
    Slot taken = 0;
  };

  std::vector<Walk> walks_;
  std::size_t turn_ = 0;
};

}  // namespace jostle::mutate
