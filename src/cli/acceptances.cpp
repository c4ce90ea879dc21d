#include "cli/acceptances.hpp"

#include <algorithm>
#include <filesystem>

#include "cli/project.hpp"

namespace jostle::cli {
namespace {

/// Whether every case that the check stands for has been run.
bool is_whole(const finding::Report& report, const PreparedCheck& prepared) {
  const engine::Settings& settings = prepared.options.settings;
  // What jostle.toml leaves out is never run under this name, so an entry for it is of no use either.
  const bool is_narrowed = !prepared.options.settings.setup.from_config &&
                           (prepared.is_partial || !settings.only.empty() || !settings.skip.empty());
  const bool is_bounded = settings.max_cases || settings.max_time || settings.shard.count > 1;
  const auto was_tested = [](const finding::FixtureResult& fixture) { return fixture.problem.empty(); };
  return !is_narrowed && !is_bounded && !report.interrupted && report.flaky.empty() &&
         std::ranges::all_of(report.fixtures, was_tested);
}

bool shows(const finding::Report& report, const std::string& id) {
  const auto has_id = [&](const finding::Finding& finding) {
    return finding.id == id || std::ranges::count(finding.symptoms, id, &finding::Symptom::id) != 0;
  };
  return std::ranges::any_of(report.accepted, has_id) || std::ranges::any_of(report.findings, has_id) ||
         std::ranges::any_of(report.hints, has_id);
}

}  // namespace

Acceptances::Acceptances() {
  if (const auto path = find_upward(store::accepted_file)) {
    folder_ = folder_of(*path);
    list_ = store::AcceptedList(*path);
  }
}

void Acceptances::annotate(finding::Report& report, const PreparedCheck& prepared) const {
  for (finding::Finding& finding : report.accepted) finding.reason = list_.reason_for(finding);
  if (!is_whole(report, prepared)) return;
  for (const store::AcceptedEntry& entry : list_.entries()) {
    const finding::Acceptance& acceptance = entry.acceptance;
    if (acceptance.command != report.command || acceptance.program != report.programs.front()) continue;
    if (entry.outcome == oracle::Outcome::disagreed.name && report.programs.size() == 1) continue;
    if (shows(report, acceptance.id)) continue;
    if (prepared.options.settings.setup.from_config || had_fixture(report, entry)) report.stale.push_back(acceptance);
  }
}

/// A run on other fixtures says nothing about an entry, unless the fixture in which it was seen is gone.
bool Acceptances::had_fixture(const finding::Report& report, const store::AcceptedEntry& entry) const {
  if (entry.fixture.empty()) return false;
  const std::string path = relative_to(".", from_folder(folder_, entry.fixture));
  std::error_code unknown;
  if (!std::filesystem::exists(path, unknown)) return true;
  return std::ranges::any_of(report.fixtures, [&](const finding::FixtureResult& fixture) {
    const std::string name = relative_to(".", fixture.name);
    return name == path || name.starts_with(path + ':');
  });
}

}  // namespace jostle::cli
