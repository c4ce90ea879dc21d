#pragma once

#include <span>

#include "fuzz/scope.hpp"

namespace jostle::fuzzing {

/// Throws Error for a pattern that matches in no fixture, and for a promise that no case would test. Either is a slip,
/// after which the run would pass without trying what the user asked for.
void expect_cases_for(const Scope& scope, std::span<const engine::FixtureSource> fixtures);

}  // namespace jostle::fuzzing
