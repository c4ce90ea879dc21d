#include "engine/campaign.hpp"

#include <algorithm>
#include <filesystem>
#include <memory>

#include "base/format.hpp"
#include "base/words.hpp"
#include "cli/acceptances.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/project.hpp"
#include "cli/run_check.hpp"
#include "cli/stored.hpp"
#include "jostle/error.hpp"
#include "os/system.hpp"
#include "report/text.hpp"
#include "target/programs.hpp"

namespace jostle::cli {
namespace {

struct ReplayValues {
  bool all = false;
  std::string findings_folder;
  std::optional<Seconds> timeout;
  Output output;
};

enum class Standing : std::uint8_t { fixed, failing, accepted, not_tested };

/// The user's own command is relative to the working directory, and a saved one to its home.
void replace_command(finding::Setup& setup, std::vector<std::string> program, const std::string& home) {
  for (std::string& word : program) {
    std::error_code unknown;
    const bool is_path = &word != &program.front() || std::filesystem::path(word).has_parent_path();
    if (home != "." && is_path && std::filesystem::exists(word, unknown))
      word = std::filesystem::absolute(word).string();
  }
  (setup.target.url.empty() ? setup.target.command : setup.target.start) = std::move(program);
}

finding::Report run_again(const store::Saved& saved, const os::Stop& stop) {
  const auto& [setup, finding] = saved;
  // A committed finding can name any command, so the user sees it first.
  print(formatted("{}: running {}\n", finding.id, describe(setup.target)));
  for (const std::vector<std::string>& command : setup.against)
    print(formatted("{}: against {}\n", finding.id, shell_line(command)));

  const target::Programs programs(setup.target, setup.against, "", &stop);
  return engine::replay(finding, {.setup = setup, .programs = programs.list(), .stop = &stop});
}

Standing replay_one(const ReplayValues& values, const StoredFinding& stored, const std::vector<std::string>& program,
                    const os::Stop& stop) {
  store::Saved saved = store::load_finding(stored.findings_folder, stored.id);
  const finding::Finding& finding = saved.finding;
  const std::string home = home_of(saved);
  if (!program.empty()) replace_command(saved.setup, program, home);
  if (values.timeout) saved.setup.timeout = *values.timeout;

  const InFolder inside(home);
  const Acceptances acceptances;
  const finding::Report report = run_again(saved, stop);
  print_note(report::problems_text(report));
  if (report.findings.empty()) {
    if (report.status() != finding::Status::passed) return Standing::not_tested;
    print(formatted("{}: {}\n", finding.id, report.flaky.empty() ? "fixed" : "flaky: it failed, but not every time"));
    return Standing::fixed;
  }
  // A replay keeps the id even if the input now fails in another way, which nobody has accepted.
  if (acceptances.list().covers(finding) && report.findings.front().verdict.same_failure(finding.verdict)) {
    print(formatted("{}: still fails, and is accepted: {}\n", finding.id,
                    visible(acceptances.list().reason_for(finding))));
    return Standing::accepted;
  }
  print(report::finding_text(report.findings.front(), report, values.output.is_coloured()));
  return Standing::failing;
}

std::vector<StoredFinding> chosen_findings(const ReplayValues& values, const Arguments& arguments) {
  if (values.all != arguments.operands.empty()) fail("name either a finding or --all, as in: jostle replay 3f9a01c2");
  std::vector<StoredFinding> chosen;
  chosen.reserve(arguments.operands.size());
  for (const std::string& id : arguments.operands) chosen.push_back(find_stored(values.findings_folder, id));
  if (!values.all) return chosen;
  // A mistyped folder must not pass for a suite with nothing wrong.
  if (!values.findings_folder.empty() && !std::filesystem::is_directory(values.findings_folder))
    fail("--findings-dir: there is no folder {}", visible(values.findings_folder));
  for (const std::string& folder : findings_folders(values.findings_folder)) {
    for (const std::string& id : store::saved_ids(folder)) chosen.push_back({folder, id});
  }
  return chosen;
}

std::string summary(const ReplayValues& values, std::span<const StoredFinding> chosen,
                    std::span<const Standing> standings) {
  std::vector<std::string> folders;
  for (const StoredFinding& stored : chosen) add_once(folders, stored.findings_folder);
  if (folders.empty()) folders = findings_folders(values.findings_folder);
  const auto accepted = std::ranges::count(standings, Standing::accepted);
  return formatted("{} in {}: {} still failing, {}{} not tested\n", counted(chosen.size(), "finding"),
                   visible(joined(folders, " and ")), std::ranges::count(standings, Standing::failing),
                   accepted > 0 ? formatted("{} accepted, ", accepted) : "",
                   std::ranges::count(standings, Standing::not_tested));
}

int run(const ReplayValues& values, const Arguments& arguments) {
  const std::vector<StoredFinding> chosen = chosen_findings(values, arguments);
  const os::Interruptions interruptions;
  std::vector<Standing> standings;
  for (const StoredFinding& stored : chosen) {
    Standing& standing = standings.emplace_back(Standing::not_tested);
    try {
      standing = replay_one(values, stored, arguments.program, interruptions.stop());
    } catch (const Error& error) {
      print_note(formatted("jostle: {}\n", error.what()));
    }
    interruptions.end_if_caught();
    if (chosen.size() > 1) print("\n");
  }
  if (values.all) print(summary(values, chosen, standings));
  if (std::ranges::count(standings, Standing::failing) > 0) return exit_found;
  return std::ranges::count(standings, Standing::not_tested) > 0 ? exit_not_tested : exit_passed;
}

}  // namespace

Command replay_command() {
  const auto values = std::make_shared<ReplayValues>();
  return {.name = "replay",
          .summary = "Run saved findings again, to see whether they are fixed",
          .usage =
              "ID...|--all [options] [-- COMMAND...]\n\nA COMMAND replaces the saved one.\n"
              "Exit status: 0 fixed or accepted, 1 still failing, 2 could not test.",
          .example = "jostle replay --all --findings-dir tests/findings",
          .takes_program = true,
          .options = {{"all", "", "Every finding in the folder", [values](const std::string&) { values->all = true; }},
                      {"timeout", "SECONDS", "In place of the saved one",
                       [values](const std::string& text) { values->timeout = parse_seconds(text); }},
                      findings_folder_option(values->findings_folder),
                      colour_option(values->output)},
          .run = [values](const Arguments& arguments) { return run(*values, arguments); }};
}

}  // namespace jostle::cli
