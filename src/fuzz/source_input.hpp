#pragma once

#include <string>
#include <string_view>

#include "base/format.hpp"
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
};

/// The key of a cause. `kind_of_input()` is called if the outcome has no other way to tell findings apart.
std::string cause_key(const oracle::Verdict& verdict, const auto& kind_of_input) {
  const bool is_by_input = traits_of(verdict.outcome).grouping == oracle::Grouping::by_input;
  return formatted("fuzz {} {}", verdict.outcome.name,
                   is_by_input ? std::string(kind_of_input()) : std::string(verdict.signature()));
}

}  // namespace jostle::fuzzing
