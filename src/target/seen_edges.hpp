#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/coverage.hpp"

namespace jostle::target {

/// The edges that one worker's runs have taken, for programs that count them in an array.
class SeenEdges {
 public:
  /// What a run has to tell, whose counter for each edge that it took is not 0. Null if that is nothing.
  std::shared_ptr<Coverage> coverage_in(std::span<const std::uint8_t> counters, Watch watch);

  void forget() { unseen_.clear(); }

 private:
  std::vector<std::uint8_t> unseen_;  ///< For each edge, all bits or none.
};

}  // namespace jostle::target
