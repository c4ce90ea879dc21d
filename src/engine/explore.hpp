#pragma once

#include <deque>

#include "engine/fixture_run.hpp"

namespace jostle::engine {

/// Runs a plan's cases in parallel. Failures are taken up in the order of their cases, with nothing else running, so
/// the findings do not depend on the number of jobs. The first origin is the fixture's. Throws Untestable.
End explore(Session& session, const Fixture& fixture, const std::deque<Origin>& origins, const Plan& plan);

}  // namespace jostle::engine
