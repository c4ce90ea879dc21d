#pragma once

#include <span>
#include <string>

#include "base/random.hpp"
#include "engine/case.hpp"
#include "engine/fixture.hpp"
#include "fuzz/scope.hpp"

// What the sources of `fuzz` share.
namespace jostle::fuzzing {

/// What one fixture's cases are made from. All that it points to outlives the sources.
struct SourceInput {
  const engine::Fixture* fixture;
  const engine::Origin* origin;
  const Scope* scope;
  Random random;  ///< Depends only on the seed and the fixture's number.
  unsigned jobs;
  std::span<const std::string> failed_candidates;  ///< Valid documents that were tried in vain as the fixture.
};

}  // namespace jostle::fuzzing
