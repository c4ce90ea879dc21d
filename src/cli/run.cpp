#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>

#include "base/format.hpp"
#include "base/words.hpp"
#include "cli/commands.hpp"
#include "cli/config.hpp"
#include "cli/console.hpp"
#include "cli/files/old_reports.hpp"
#include "cli/project.hpp"
#include "os/system.hpp"
#include "store/curl_line.hpp"

namespace jostle::cli {
namespace {

struct RunValues {
  bool list = false;
  Overrides overrides;
  CheckOptions scratch;  ///< Where an option's own code tries its value.
};

/// Those options of a check that depend on the occasion rather than on the program.
std::vector<Option> overriding_options(RunValues& values) {
  constexpr auto occasional = std::to_array<std::string_view>(
      {"timeout", "jobs", "seed", "max-cases", "max-time", "shard", "fail-on", "findings-dir"});
  std::vector<Option> options;
  add_check_options(options, values.scratch);
  std::erase_if(options, [&](const Option& option) { return std::ranges::count(occasional, option.name) == 0; });
  add_output_options(options, values.scratch.output);
  for (Option& option : options) {
    option.set = [&values, name = option.name, try_value = option.set](const std::string& value) {
      try_value(value);
      values.overrides[name].push_back(value);
    };
  }
  return options;
}

std::string full_name(const Config::Check& check) { return formatted("{}.{}", check.command, check.name); }

/// A name stands for all checks of that name, `probe.NAME` for one, and `probe` for all of that command.
std::vector<Config::Check> chosen_checks(const Config& config, const std::vector<std::string>& names) {
  const auto names_of = [](const Config::Check& check) {
    return std::array{check.name, full_name(check), check.command};
  };
  std::vector<std::string> known;
  for (const Config::Check& check : config.checks()) {
    for (const std::string& name : names_of(check)) add_once(known, name);
  }
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) != 0) continue;
    const std::string guess = nearest(name, known);
    fail("{} has no check {}; {}", visible(config.path()), shell_word(name),
         guess.empty() ? "see `jostle run --list`" : formatted("did you mean {}?", shell_word(guess)));
  }
  std::vector<Config::Check> chosen = config.checks();
  std::erase_if(chosen, [&](const Config::Check& check) {
    const auto own = names_of(check);
    return !names.empty() && std::ranges::find_first_of(own, names) == own.end();
  });
  return chosen;
}

/// Makes the paths of a check that ran in the folder relative to the working directory.
void rebase(finding::Report& report, const std::string& folder) {
  const auto move = [&folder](std::string& path) {
    if (!path.empty() && finding::names_a_file(path)) path = from_folder(folder, path);
  };
  for (finding::FixtureResult& fixture : report.fixtures) move(fixture.name);
  for (std::vector<finding::Finding>* const findings :
       {&report.findings, &report.hints, &report.accepted, &report.flaky}) {
    for (finding::Finding& finding : *findings) {
      if (!finding.folder.empty()) store::set_folder(finding, from_folder(folder, finding.folder));
      if (finding.place) move(finding.place->fixture);
      for (finding::Place& place : finding.also_at) move(place.fixture);
    }
  }
}

std::vector<finding::Report> run_all(const Config& config, std::span<const Config::Check> checks, Overrides overrides,
                                     Output output, const os::Stop& stop) {
  for (Output::File& file : output.files) file.path = std::filesystem::absolute(file.path).string();
  const std::string folder = folder_of(config.path());
  if (const auto given = overrides.find("findings-dir"); given != overrides.end())
    given->second = {into_folder(folder, given->second.back())};
  std::vector<finding::Report> reports;
  {
    const InFolder inside(folder);
    // A mistake in the last check must not show only after the others have run.
    std::vector<PreparedCheck> all;
    for (const Config::Check& check : checks)
      all.emplace_back(config.prepare(check, overrides)).options.output = output;
    for (const PreparedCheck& prepared : all) {
      if (reports.emplace_back(run_or_report_problem(prepared, stop)).interrupted) break;
    }
  }
  for (finding::Report& report : reports) rebase(report, folder);
  return reports;
}

void remove_old_reports_of_run(const RawArguments& raw) {
  if (std::ranges::count(raw.words, "--list") != 0) return;
  const std::optional<std::string> path = find_upward(config_file);
  NamedFiles files = path ? skim_config(*path) : NamedFiles{};
  if (NamedFiles given = skim_command_line(raw); !given.reports.empty()) files.reports = std::move(given.reports);
  remove_old_reports(files);
}

int run(const RunValues& values, const Arguments& arguments) {
  const std::optional<std::string> path = find_upward(config_file);
  if (!path) {
    fail("there is no {} here or in a folder above, up to the repository's root; see `jostle run --help`", config_file);
  }
  const Config config(*path);
  const std::vector<Config::Check> checks = chosen_checks(config, arguments.operands);
  if (values.list) {
    for (const Config::Check& check : checks) print(visible(full_name(check)) + '\n');
    return exit_passed;
  }
  const Output output = config.output(values.overrides);
  clear_report_paths(output.paths(), config.inputs());
  if (*path != config_file) print_note(formatted("jostle: using {}\n", visible(*path)));
  const os::Interruptions interruptions;
  const std::vector<finding::Report> reports = run_all(config, checks, values.overrides, output, interruptions.stop());
  write_reports(reports, output);
  interruptions.end_if_caught();
  return exit_status(reports);
}

}  // namespace

Command run_command() {
  const auto values = std::make_shared<RunValues>();
  Command command{.name = "run",
                  .summary = "Run the checks in jostle.toml",
                  .usage =
                      "[NAME...] [options]\n\n"
                      "A check's keys are fixtures, command and the options of probe, fuzz, api or mcp:\n\n"
                      "  [probe.billing]\n  fixtures = [\"tests/orders\"]\n  command = \"./bill --json\"\n"
                      "  ignore = [\"/time\"]\n\n"
                      "A NAME is billing, probe.billing or probe. Options here replace the file's keys.\n"
                      "Exit status: 0 no new finding, 1 a finding, 2 could not test.",
                  .example = "jostle run billing",
                  .options = {{"list", "", "Print the checks' names, and run nothing",
                               [values](const std::string&) { values->list = true; }}},
                  .run = [values](const Arguments& arguments) { return run(*values, arguments); },
                  .remove_old_reports = remove_old_reports_of_run};
  std::ranges::move(overriding_options(*values), std::back_inserter(command.options));
  return command;
}

}  // namespace jostle::cli
