#pragma once

#include <span>

#include "engine/fixture.hpp"
#include "engine/settings.hpp"

namespace jostle::probing {

/// Writes each fixture's value in other ways, and reports those that change what the program does.
/// Of many fixtures that are alike, it does that for a Sample, and runs the others once. With a schema, there need be
/// none. Throws Error for bad settings, and if the program cannot be started at all.
finding::Report probe(std::span<const engine::FixtureSource> fixtures, const engine::Settings& settings,
                      bool enrich = true);

}  // namespace jostle::probing
