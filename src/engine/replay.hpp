#pragma once

#include "engine/session.hpp"

namespace jostle::engine {

/// Runs a saved finding again, often enough to see it if it is still there, and records it then. Throws Untestable.
void replay_finding(Session& session, const Finding& saved);

}  // namespace jostle::engine
