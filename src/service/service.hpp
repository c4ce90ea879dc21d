#pragma once

#include <cstdint>

#include "engine/settings.hpp"
#include "fuzz/fuzz.hpp"
#include "service/operation.hpp"

namespace jostle::service {

/// What `api` and `mcp` are told besides the engine's settings.
struct ServiceSettings {
  fuzzing::FuzzSettings fuzzing;
  bool enrich = true;
};

/// Throws Error for settings that are wrong. Runs nothing.
void validate(const ServiceSettings& service, const engine::Settings& settings);

/// Runs `probe` and `fuzz` on each operation in turn, and then examines its plain requests. The report has a fixture
/// for each. `max_cases` and `max_time` are for all of them, and the survey's time counts. Of the programs, only the
/// first one's name is used. Throws Error for bad settings.
finding::Report test_service(const Survey& survey, const engine::Settings& settings, const ServiceSettings& service);

}  // namespace jostle::service
