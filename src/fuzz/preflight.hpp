#pragma once

#include <span>

#include "engine/case.hpp"
#include "fuzz/scope.hpp"

namespace jostle::fuzzing {

/// Throws Error for a pattern that matches in no fixture, and for a promise that no case would test. Either is a slip,
/// after which the run would pass without trying what the user asked for.
void expect_cases_for(const Scope& scope, std::span<const engine::FixtureSource> fixtures);

/// Throws Untestable if --keeps names values of this origin, and the program's reply repeats none of them.
void expect_kept_values(const Scope& scope, const engine::Origin& origin);

}  // namespace jostle::fuzzing
