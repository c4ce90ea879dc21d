#pragma once

#include <map>
#include <vector>

#include "engine/fixture_run.hpp"
#include "spell/excerpt.hpp"
#include "spell/plan.hpp"

namespace jostle::probing {

using Origins = std::map<spell::Base, const engine::Origin*>;

/// Finds out in about 30 runs at most what the program takes besides the fixture and still does its
/// work on, and adds that to `origins`. These point into the result, which has to outlive them. The schema may be null.
std::vector<spell::Enriched> add_enriched_origins(engine::FixtureRun& test,
                                                  const std::optional<spell::Excerpt>& excerpt,
                                                  const spell::Scope& scope, const schema::Schema* schema,
                                                  Origins& origins);

}  // namespace jostle::probing
