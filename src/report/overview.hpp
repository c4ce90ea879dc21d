#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "finding/finding.hpp"

// What every format says about whole checks. Text from here is safe for a terminal.
namespace jostle::report {

/// The checks of one command: `probe` and `fuzz` have one, and `run` has several.
using Reports = std::span<const finding::Report>;

/// As the JSON report spells it: "not-tested".
std::string_view name_of(finding::Status status);

/// Interrupted if any check was, otherwise failed if any did, otherwise not tested if any was not.
finding::Status status_of(Reports reports);

/// Whether a finding, hint or flaky failure that is not accepted fails the run.
bool fails(const finding::Finding& finding, const finding::Report& report);

/// Whether any does, even if the run was interrupted.
bool has_failure(const finding::Report& report);

/// How many of the findings do.
std::size_t failing_findings(const finding::Report& report);

/// "no findings", "no new findings" or, where there are some below the level, "no everyday findings".
std::string no_findings_text(Reports reports);

/// "probe ./bill".
std::string check_title(const finding::Report& report);

/// Over all fixtures.
finding::Tally tally_of(const finding::Report& report);
std::uint64_t total_of(const finding::Report& report, std::uint64_t finding::FixtureResult::* count);

/// "412 accepted, 580 rejected, 8 crashed, 0 hung", or nothing for a check that does not count them.
std::string tally_text(const finding::Tally& tally);

/// Which entry of the accepted findings matched nothing, and what to do.
std::string stale_text(const finding::Acceptance& entry);

/// The findings, new and accepted, that show in a fixture. Each list is in the report's order.
struct Sightings {
  std::vector<const finding::Finding*> findings;
  std::vector<const finding::Finding*> accepted;
};
Sightings sightings_in(const finding::FixtureResult& fixture, const finding::Report& report);

/// A line and column of a file, for tools that point into a checkout.
struct Location {
  std::string path;  ///< Raw. Relative to the root if it is inside it, and otherwise absolute.
  Position position;
};

/// The finding's places, the main one first. One that is in no file has its saved input, if it is saved.
std::vector<Location> locations_of(const finding::Finding& finding, const std::string& root);

}  // namespace jostle::report
