#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/fixture.hpp"
#include "engine/settings.hpp"

namespace jostle::fuzzing {

inline constexpr std::uint64_t default_cases = 1000;

/// What only `fuzz` is told, as the user typed it. Each field is the option of the same name.
struct FuzzSettings {
  std::vector<std::string> at;
  std::vector<std::string> except;
  std::vector<std::string> must_reject;
  bool ignores_unknown = false;
  std::optional<std::uint64_t> generate;
  std::vector<std::string> keeps;
  bool learn = true;
  std::vector<std::string> words;
  std::string corpus;
  std::vector<std::string> must_accept;

  // These are no options, but for an operation of a service.
  double least_part = 1;  ///< See engine::Plan.
  /// Patterns of ids and unique members. What a schema makes gets the fixture's values there, or it would be refused.
  std::vector<std::string> pinned;
};

/// Throws Error for settings that are wrong, or that leave nothing to try. Runs nothing.
void validate(const FuzzSettings& fuzzing, const engine::Settings& settings);

/// Sends other values, and reports those on which the program crashes, hangs or breaks a promise. With `generate` or a
/// schema, there need be no fixture. Throws Error for bad settings, and if the program cannot be started at all.
finding::Report fuzz(std::span<const engine::FixtureSource> fixtures, const engine::Settings& settings,
                     const FuzzSettings& fuzzing);

}  // namespace jostle::fuzzing
