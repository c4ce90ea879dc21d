#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "mutate/places.hpp"
#include "schema/make/fixture_edits.hpp"

// What `--only`, `--skip`, `--at` and `--except` leave of a schema's cases.
namespace jostle::schema {

/// What `--only` and `--skip` call them.
inline constexpr std::string_view source_name = "schema";

struct Selection {
  bool has_schema_cases;
  std::vector<const mutate::Mutagen*> mutagens;
};

/// As mutate::select(), with one more name.
Selection select(std::span<const std::string> only, std::span<const std::string> skip, const std::string& otherwise);

/// Whether the edit changes only values that the places allow.
bool stays_within(const json::Document& fixture, const FixtureEdit& edit, const mutate::Places& places);

struct EditChoice {
  Conformity conformity = Conformity::valid;
  std::optional<std::uint64_t> seed;  ///< Shuffles them. Otherwise the most ordinary come first.
  mutate::Places places;
};

/// Calls `visit` for each such edit of the fixture, until it returns false.
void visit_edits(const Schema& schema, const json::Document& fixture, const EditChoice& choice,
                 const std::function<bool(const FixtureEdit&)>& visit);

}  // namespace jostle::schema
