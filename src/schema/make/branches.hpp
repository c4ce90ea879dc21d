#pragma once

#include <cstdint>
#include <functional>

#include "schema/make/rules.hpp"

namespace jostle::schema::make {

/// Bounds all the work on one schema. It is counted, not timed, so that the result is the same everywhere. A step is
/// about as much as comparing two short names.
class Effort {
 public:
  void spend(std::uint64_t steps) { spent_ += steps; }
  bool is_used_up() const { return spent_ > 400'000'000; }

 private:
  std::uint64_t spent_ = 0;
};

struct BranchVisitor {
  std::function<bool(const Rules&)> is_possible;  ///< False if no further rule can make these satisfiable.
  std::function<bool(const Rules&)> accept;       ///< For complete rules. False has others looked for in their place.
};

/// Resolves the choices of the terms for a value of one type, by backtracking. It finds a way through each branch that
/// has one, and a few mixtures, but not every combination.
void visit_branches(const Schema& schema, const Terms& terms, Types types, const BranchVisitor& visitor,
                    Effort& effort);

}  // namespace jostle::schema::make
