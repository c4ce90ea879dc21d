#pragma once

#include <optional>

#include "engine/fixture_run.hpp"

namespace jostle::probing {

/// Finds out in at most 15 runs what the program takes in the fixture's strings and still does its work on. Returns
/// that origin, whose document it keeps in `storage`, or null.
const engine::Origin* add_enriched_origin(engine::FixtureRun& test, const engine::Origin& plain,
                                          std::optional<json::Document>& storage);

}  // namespace jostle::probing
