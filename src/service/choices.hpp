#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "json/document.hpp"
#include "service/service.hpp"

// What the options of a whole run mean for `probe` and for `fuzz`, and for one operation.
namespace jostle::service {

struct Names {
  std::vector<std::string> only;
  std::vector<std::string> skip;
};

/// `--only` and `--skip` may name both spellings and mutagens. A command that they leave nothing to do has none.
struct DividedNames {
  std::optional<Names> probe;
  std::optional<Names> fuzz;
};

/// Throws Error for a name that is neither.
DividedNames divide_names(const engine::Settings& settings);

/// Without the patterns that match nothing in the fixture. Nothing if `--at` leaves no place in it.
std::optional<fuzzing::FuzzSettings> settings_for(const json::Document& fixture, fuzzing::FuzzSettings fuzzing);

/// Adds `--must-reject invalid` if there is a schema with a rule to break, by which the fixture is valid. Otherwise it
/// takes out the promises that would need that.
void add_schema_promise(fuzzing::FuzzSettings& fuzzing, const schema::Choice& schemas, const Names& names,
                        const json::Document& fixture);

/// Throws Error for a pattern that matches nothing in any of them.
void expect_patterns_to_match(std::span<const json::Document> fixtures, const fuzzing::FuzzSettings& fuzzing);

}  // namespace jostle::service
