#include "engine/campaign.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <iterator>
#include <memory>

#include "base/format.hpp"
#include "base/words.hpp"
#include "cli/acceptances.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/project.hpp"
#include "cli/run_check.hpp"
#include "cli/saved/address.hpp"
#include "cli/saved/lookup.hpp"
#include "jostle/error.hpp"
#include "os/system.hpp"
#include "report/text.hpp"
#include "service/mcp/tools.hpp"
#include "target/programs.hpp"

namespace jostle::cli {
namespace {

struct ReplayValues {
  bool all = false;
  std::string findings_folder;
  std::optional<Seconds> timeout;
  std::string url;
  std::string log;  ///< An absolute path, unless it is empty.
  bool control = true;
  Output output;
};

/// From best to worst. A finding has the worst of its inputs'.
enum class ReplayResult : std::uint8_t { passed_over, fixed, accepted, not_tested, failing };

/// The user's own command is relative to the working directory, and a saved one to its base folder.
void replace_command(finding::Setup& setup, std::vector<std::string> program, const std::string& base) {
  for (std::string& word : program) {
    std::error_code unknown;
    const bool is_path = &word != &program.front() || std::filesystem::path(word).has_parent_path();
    if (base != "." && is_path && std::filesystem::exists(word, unknown))
      word = std::filesystem::absolute(word).string();
  }
  setup.target.log.clear();
  setup.target.call.clear();
  setup.target.pass = target::Pass::text;
  setup.target.interpreter.clear();
  (setup.target.url.empty() ? setup.target.command : setup.target.start) = std::move(program);
}

/// They are read as they are today, since the repair may be in the schema. A crash or a hang needs none.
void read_schemas(store::Saved& saved, const os::Stop& stop) {
  const oracle::Verdict& verdict = saved.finding.verdict;
  // Of a service's replies, only the one that was seen to fail is held to its schema.
  std::erase_if(saved.setup.schemas.replies, [&](const schema::ReplySchema& reply) {
    return verdict.outcome != oracle::Outcome::invalid_output || reply.operation != verdict.operation;
  });
  if (verdict.schema_rule.empty() && saved.setup.schemas.replies.empty()) {
    saved.finding.expectation.valid_is_accepted = saved.finding.expectation.invalid_is_refused = false;
  } else if (saved.setup.command == "mcp") {
    print(formatted("asking for the tools of {}\n", shell_line(saved.setup.target.command)));
    saved.setup.schemas = service::schemas_of_tool(saved.setup, &stop);
  } else {
    saved.setup.schemas.compile();
  }
}

finding::Report run_again(const store::Saved& saved, const std::string& label, const os::Stop& stop) {
  const finding::Setup& setup = saved.setup;
  // A committed finding can name any command, so the user sees it first.
  print(formatted("{}: running {}\n", label, describe(setup.target)));
  for (const std::vector<std::string>& command : setup.against)
    print(formatted("{}: against {}\n", label, shell_line(command)));

  const target::Programs programs(setup.target, setup.against, "", &stop);
  finding::Report report = engine::replay(saved.finding, {.setup = setup, .programs = programs.list(), .stop = &stop});
  // A hint that is asked for by its id is like any finding.
  std::ranges::move(report.hints, std::back_inserter(report.findings));
  report.hints.clear();
  return report;
}

/// A flaky failure names no edit, which the saved finding does.
std::string flaky_text(const finding::Finding& saved, const finding::Finding& flaky, const finding::Report& report,
                       const std::string& label, bool colour) {
  finding::Finding shown = saved;
  shown.verdict = flaky.verdict;
  shown.reproduced = flaky.reproduced;
  shown.attempts = flaky.attempts;
  return formatted("{}: not fixed: it failed {} of {} times\n{}", label, flaky.reproduced, flaky.attempts,
                   report::finding_text(shown, report, colour));
}

ReplayResult replay_input(const ReplayValues& values, store::Saved saved, const std::string& label,
                          const std::vector<std::string>& program, const os::Stop& stop) {
  const finding::Finding& finding = saved.finding;
  const std::string base = base_folder_of(saved);
  if (!values.url.empty() && !saved.setup.target.url.empty()) replace_address(saved.setup.target, values.url);
  if (!program.empty()) replace_command(saved.setup, program, base);
  if (!values.log.empty() && !saved.setup.target.url.empty()) {
    saved.setup.target.start.clear();
    saved.setup.target.log = values.log;
  }
  if (values.timeout) saved.setup.timeout = *values.timeout;
  if (!values.control) saved.setup.control = false;
  saved.setup.rules.may_be_text =
      saved.setup.command == "fuzz" && finding.verdict.outcome != oracle::Outcome::invalid_output;

  const InFolder inside(base);
  read_schemas(saved, stop);
  const Acceptances acceptances;
  const finding::Report report = run_again(saved, label, stop);
  print_note(report::problems_text(report));
  const std::vector<finding::Finding>& failures = report.findings.empty() ? report.flaky : report.findings;
  if (failures.empty()) {
    if (report.status() != finding::Status::passed) return ReplayResult::not_tested;
    print(formatted("{}: fixed\n", label));
    return ReplayResult::fixed;
  }
  // A replay keeps the id even if the input now fails in another way, which nobody has accepted.
  const auto is_as_saved = [&](const finding::Finding& seen) {
    oracle::Verdict formerly = seen.verdict;
    formerly.detail = formerly.former_detail;
    return seen.verdict.same_failure(finding.verdict) ||
           (!formerly.detail.empty() && formerly.same_failure(finding.verdict));
  };
  if (acceptances.list().covers(finding) && std::ranges::all_of(failures, is_as_saved)) {
    print(formatted("{}: still fails, and is accepted: {}\n", label, visible(acceptances.list().reason_for(finding))));
    return ReplayResult::accepted;
  }
  const bool colour = values.output.is_coloured();
  for (const finding::Finding& seen : failures)
    print(report.findings.empty() ? flaky_text(finding, seen, report, label, colour)
                                  : report::finding_text(seen, report, colour));
  return ReplayResult::failing;
}

/// What cannot be tested stops nothing else.
ReplayResult result_of(const std::function<ReplayResult()>& replay) {
  try {
    return replay();
  } catch (const Error& error) {
    print_note(formatted("jostle: {}\n", error.what()));
    return ReplayResult::not_tested;
  }
}

struct LabelledInput {
  std::string label;
  store::Saved saved;
};

std::vector<LabelledInput> labelled(const std::string& id, std::vector<store::Saved> inputs) {
  std::vector<LabelledInput> all;
  for (store::Saved& saved : inputs) {
    const std::string name = visible(std::filesystem::path(saved.files).filename().string());
    all.push_back({formatted("{} ({})", id, all.empty() ? "newest" : "earlier/" + name), std::move(saved)});
  }
  return all;
}

/// A repair of the finding's own input need not reach its symptoms, which have folders of their own.
void add_symptoms(const SavedId& found, std::vector<LabelledInput>& inputs) {
  std::vector<std::string> ids;
  for (const LabelledInput& input : inputs) {
    for (const finding::Symptom& symptom : input.saved.finding.symptoms) add_once(ids, symptom.id);
  }
  const std::vector<std::string> saved_ids = store::saved_ids(found.findings_folder);
  for (const std::string& id : ids) {
    if (std::ranges::count(saved_ids, id) == 0) {
      print_note(formatted("jostle: the symptom {} is not saved in {}, so it is not replayed\n", visible(id),
                           visible(found.findings_folder)));
      continue;
    }
    for (store::Saved& saved : store::load_inputs(found.findings_folder, id))
      inputs.push_back({formatted("{} (symptom {})", found.id, id), std::move(saved)});
  }
}

ReplayResult replay_finding(const ReplayValues& values, const SavedId& found, const std::vector<std::string>& program,
                            const os::Stop& stop) {
  std::vector<store::Saved> inputs = store::load_inputs(found.findings_folder, found.id);
  if (values.all) std::erase_if(inputs, [](const store::Saved& saved) { return saved.finding.is_hint; });
  if (inputs.empty()) return ReplayResult::passed_over;
  const auto is_over_http = [](const store::Saved& saved) { return !saved.setup.target.url.empty(); };
  if (!values.all && std::ranges::none_of(inputs, is_over_http)) {
    if (!values.url.empty())
      fail("--url: {} was not found over HTTP; a command after -- replaces the saved one", found.id);
    if (!values.log.empty()) fail("--log: {} was not found over HTTP", found.id);
  }
  std::vector<LabelledInput> all = labelled(found.id, std::move(inputs));
  // With --all, the symptoms have their own turn.
  if (!values.all) add_symptoms(found, all);
  if (all.size() == 1) all.front().label = found.id;
  ReplayResult worst = ReplayResult::fixed;
  for (LabelledInput& input : all) {
    if (stop.requested()) return std::max(worst, ReplayResult::not_tested);
    worst = std::max(
        worst, result_of([&] { return replay_input(values, std::move(input.saved), input.label, program, stop); }));
  }
  if (all.size() > 1 && worst == ReplayResult::fixed) print(formatted("{}: fixed\n", found.id));
  return worst;
}

std::vector<SavedId> chosen_findings(const ReplayValues& values, const Arguments& arguments) {
  if (values.all != arguments.operands.empty()) fail("name either a finding or --all, as in: jostle replay 3f9a01c2");
  std::vector<SavedId> chosen;
  chosen.reserve(arguments.operands.size());
  for (const std::string& id : arguments.operands) chosen.push_back(find_saved(values.findings_folder, id));
  if (!values.all) return chosen;
  // A mistyped folder must not pass for a suite with nothing wrong.
  if (!values.findings_folder.empty() && !std::filesystem::is_directory(values.findings_folder))
    fail("--findings-dir: there is no folder {}", visible(values.findings_folder));
  for (const std::string& folder : findings_folders(values.findings_folder)) {
    for (const std::string& id : store::saved_ids(folder)) chosen.push_back({folder, id});
  }
  return chosen;
}

std::string summary(const ReplayValues& values, std::span<const SavedId> chosen,
                    std::span<const ReplayResult> results) {
  std::vector<std::string> folders;
  for (const SavedId& found : chosen) add_once(folders, found.findings_folder);
  if (folders.empty()) folders = findings_folders(values.findings_folder);
  const auto accepted = std::ranges::count(results, ReplayResult::accepted);
  const auto hints = static_cast<std::size_t>(std::ranges::count(results, ReplayResult::passed_over));
  return formatted("{} in {}: {} still failing, {}{} not tested{}\n", counted(chosen.size() - hints, "finding"),
                   visible(joined(folders, " and ")), std::ranges::count(results, ReplayResult::failing),
                   accepted > 0 ? formatted("{} accepted, ", accepted) : "",
                   std::ranges::count(results, ReplayResult::not_tested),
                   hints > 0 ? formatted("; passed over {}", counted(hints, "hint")) : "");
}

int run(const ReplayValues& values, const Arguments& arguments) {
  if (!values.log.empty() && !arguments.program.empty())
    fail("--log is for a server that runs already, but the command after -- would start one");
  const std::vector<SavedId> chosen = chosen_findings(values, arguments);
  const os::Interruptions interruptions;
  std::vector<ReplayResult> results;
  for (const SavedId& found : chosen) {
    results.push_back(
        result_of([&] { return replay_finding(values, found, arguments.program, interruptions.stop()); }));
    interruptions.end_if_caught();
    if (chosen.size() > 1 && results.back() != ReplayResult::passed_over) print("\n");
  }
  if (values.all) print(summary(values, chosen, results));
  if (std::ranges::count(results, ReplayResult::failing) > 0) return exit_found;
  return std::ranges::count(results, ReplayResult::not_tested) > 0 ? exit_not_tested : exit_passed;
}

}  // namespace

Command replay_command() {
  const auto values = std::make_shared<ReplayValues>();
  const auto set_url = [values](const std::string& text) { values->url = nonempty_value(text); };
  const auto set_log = [values](const std::string& text) {
    values->log = std::filesystem::absolute(nonempty_value(text)).string();
  };
  return {.name = "replay",
          .summary = "Run saved findings again, to see whether they are fixed",
          .usage =
              "ID...|--all [options] [-- COMMAND...]\n\nA COMMAND replaces the saved one.\n"
              "Exit status: 0 fixed or accepted, 1 still failing, 2 could not test.",
          .example = "jostle replay --all --findings-dir tests/findings",
          .takes_program = true,
          .options = {{"all", "", "Every finding in the folder, but no hint",
                       [values](const std::string&) { values->all = true; }},
                      {"timeout", "SECONDS", "In place of the saved one",
                       [values](const std::string& text) { values->timeout = parse_seconds(text); }},
                      {"url", "URL", "In place of the saved address; without a path, only of its server", set_url},
                      {"log", "FILE", "The log of a server that runs already; none is started then", set_log},
                      {"no-control", "", "Go on even if the program seems to ignore its input",
                       [values](const std::string&) { values->control = false; }},
                      findings_folder_option(values->findings_folder),
                      colour_option(values->output)},
          .run = [values](const Arguments& arguments) { return run(*values, arguments); }};
}

}  // namespace jostle::cli
