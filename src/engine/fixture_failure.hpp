#pragma once

#include "engine/session.hpp"

// Single runs of a fixture, without the further ones that make a baseline of it.
namespace jostle::engine {

/// Whether a failure is no crash and no hang.
bool is_refusal(const Session& session, const Baseline& run);

/// Throws Untestable if a long-lived program dies or hangs right after this answer. It is sent `good` to see.
void expect_no_death(Session& session, const Baseline& run, const Baseline& good);

}  // namespace jostle::engine
