#include "report/overview.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/format.hpp"
#include "store/accepted.hpp"
#include "store/saved.hpp"

namespace jostle::report {
namespace {

namespace fs = std::filesystem;
using finding::Finding;
using finding::Status;

const Finding* with_id(const std::vector<Finding>& findings, const std::string& id) {
  const auto found = std::ranges::find(findings, id, &Finding::id);
  return found == findings.end() ? nullptr : &*found;
}

bool has_place_in(const Finding& finding, const finding::FixtureResult& fixture) {
  const auto is_there = [&](const finding::Place& place) {
    return fixture.name == place.fixture || fixture.name == formatted("{}:{}", place.fixture, place.position.line);
  };
  return (finding.place && is_there(*finding.place)) || std::ranges::any_of(finding.also_at, is_there);
}

/// One id can be accepted at some places and new at others, and a fixture lists only the id.
bool is_new_in(const Finding& finding, const finding::FixtureResult& fixture, const finding::Report& report) {
  const Finding* const accepted = with_id(report.accepted, finding.id);
  if (accepted == nullptr || has_place_in(finding, fixture)) return true;
  return !finding.more_among.empty() && !has_place_in(*accepted, fixture);
}

std::string path_from(const std::string& root, const std::string& path) {
  const fs::path whole = (fs::current_path() / path).lexically_normal();
  const fs::path relative = whole.lexically_relative(root.empty() ? fs::current_path() : fs::path(root));
  return (relative.empty() || *relative.begin() == ".." ? whole : relative).generic_string();
}

}  // namespace

std::string_view name_of(Status status) {
  constexpr auto names = std::to_array<std::string_view>({"passed", "failed", "not-tested", "interrupted"});
  return names.at(static_cast<std::size_t>(status));
}

Status status_of(Reports reports) {
  for (const Status status : {Status::interrupted, Status::failed, Status::not_tested}) {
    if (std::ranges::count(reports, status, &finding::Report::status) > 0) return status;
  }
  return Status::passed;
}

bool fails(const Finding& finding, const finding::Report& report) {
  return finding.is_flaky ? report.fail_on == finding::FailOn::hint : fails_at(report.fail_on, finding);
}

bool has_failure(const finding::Report& report) {
  return failing_findings(report) > 0 || (report.fail_on == finding::FailOn::hint && !report.flaky.empty());
}

std::size_t failing_findings(const finding::Report& report) {
  return static_cast<std::size_t>(
      std::ranges::count_if(report.findings, [&](const Finding& finding) { return fails(finding, report); }));
}

std::string no_findings_text(Reports reports) {
  bool has_accepted = false;
  std::string_view rarities;
  for (const finding::Report& report : reports) {
    has_accepted = has_accepted || !report.accepted.empty();
    if (report.findings.empty()) continue;
    if (report.fail_on == finding::FailOn::everyday) rarities = "everyday ";
    if (rarities.empty()) rarities = "everyday or unusual ";
  }
  return formatted("no {}{}findings", has_accepted ? "new " : "", rarities);
}

std::string check_title(const finding::Report& report) {
  return visible(report.programs.empty() ? report.command : report.command + ' ' + report.programs.front());
}

finding::Tally tally_of(const finding::Report& report) {
  finding::Tally sum;
  for (const finding::FixtureResult& fixture : report.fixtures) sum += fixture.tally;
  return sum;
}

std::uint64_t total_of(const finding::Report& report, std::uint64_t finding::FixtureResult::* count) {
  std::uint64_t sum = 0;
  for (const finding::FixtureResult& fixture : report.fixtures) sum += fixture.*count;
  return sum;
}

std::string tally_text(const finding::Tally& tally) {
  if (tally.total() == 0) return "";
  return formatted("{} accepted, {} rejected, {} crashed, {} hung", tally.accepted, tally.rejected, tally.crashed,
                   tally.hung);
}

std::string stale_text(const finding::Acceptance& entry) {
  return visible(formatted("{}  {}: accepted ({}), but no longer found; remove it from {}", entry.id, entry.title,
                           entry.reason, store::accepted_file));
}

Sightings sightings_in(const finding::FixtureResult& fixture, const finding::Report& report) {
  const auto is_listed = [&](const Finding& finding) {
    return std::ranges::any_of(fixture.finding_ids, [&](const std::string& id) {
      return id == finding.id || std::ranges::count(finding.symptoms, id, &finding::Symptom::id) > 0;
    });
  };
  Sightings seen;
  for (const Finding& finding : report.findings) {
    if (is_listed(finding) && is_new_in(finding, fixture, report)) seen.findings.push_back(&finding);
  }
  for (const Finding& finding : report.accepted) {
    if (is_listed(finding) && std::ranges::count(seen.findings, finding.id, &Finding::id) == 0)
      seen.accepted.push_back(&finding);
  }
  return seen;
}

std::vector<Location> locations_of(const Finding& finding, const std::string& root) {
  std::vector<Location> locations;
  const auto add = [&](const finding::Place& place) {
    if (finding::names_a_file(place.fixture) && finding.operation.empty())
      locations.push_back({path_from(root, place.fixture), place.position});
  };
  if (finding.place) add(*finding.place);
  for (const finding::Place& place : finding.also_at) add(place);
  if (locations.empty() && !finding.folder.empty())
    locations.push_back({path_from(root, formatted("{}/{}", finding.folder, store::input_file))});
  return locations;
}

}  // namespace jostle::report
