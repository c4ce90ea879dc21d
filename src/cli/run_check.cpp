#include "cli/run_check.hpp"

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "base/format.hpp"
#include "cli/acceptances.hpp"
#include "cli/files/old_reports.hpp"
#include "cli/files/overwriting.hpp"
#include "cli/progress.hpp"
#include "cli/saved/run_saver.hpp"
#include "jostle/error.hpp"
#include "os/system.hpp"
#include "target/programs.hpp"

namespace jostle::cli {
namespace {

/// In a folder, what jostle itself writes is passed over, and so are the schemas.
std::vector<engine::FixtureSource> fixtures_of(const PreparedCheck& prepared, std::vector<std::string>& notes) {
  if (!prepared.reads_fixtures) return {};
  const CheckOptions& options = prepared.options;
  const std::vector<std::string> reports = options.output.paths();
  std::vector<std::string> own_files = reports;
  own_files.insert(own_files.end(), {options.findings_folder, std::string(store::accepted_file)});
  own_files.insert(own_files.end(), prepared.own_folders.begin(), prepared.own_folders.end());
  std::ranges::move(options.settings.setup.schemas.files(), std::back_inserter(own_files));
  std::vector<engine::FixtureSource> fixtures =
      engine::find_fixtures(prepared.arguments.operands, options.settings.max_bytes(), own_files, &notes);
  // So is a link to a report that is yet to be written.
  std::erase_if(fixtures, [&](const engine::FixtureSource& fixture) {
    std::error_code unknown;
    return std::filesystem::is_symlink(fixture.name, unknown) &&
           std::ranges::any_of(reports, [&](const std::string& path) { return would_replace(path, fixture.name); });
  });
  return fixtures;
}

}  // namespace

finding::Report run_check(const PreparedCheck& prepared, const os::Stop& stop) {
  const CheckOptions& options = prepared.options;
  const Acceptances acceptances;
  const target::Programs programs(options.settings.setup.target, options.settings.setup.against, options.name, &stop);
  RunSaver saver(options.findings_folder, options.settings.setup);
  engine::Settings settings = options.settings;
  settings.programs = programs.list();
  settings.stop = &stop;
  settings.store.is_accepted = [&acceptances](const std::string& id, const std::string& shape,
                                              const std::string& mutagen) {
    return acceptances.list().covers(id, shape, mutagen);
  };
  settings.store.has_accepted = [&](const std::string& id) {
    return acceptances.list().has(id, target::method_of(options.settings.setup.target));
  };
  settings.store.save = [&saver](finding::Finding& finding) { saver.save(finding); };
  settings.store.withdraw = [&saver](const finding::Finding& finding) { saver.withdraw(finding); };

  finding::Report report;
  {
    ProgressBar bar;
    if (bar.is_shown()) settings.on_progress = [&bar](const engine::Progress& progress) { bar.update(progress); };
    std::vector<std::string> notes;
    report = prepared.check(fixtures_of(prepared, notes), settings);
    report.notes.insert(report.notes.begin(), notes.begin(), notes.end());
  }
  // Again, now that their other places are known.
  for (auto* list : {&report.findings, &report.hints, &report.flaky}) {
    for (finding::Finding& finding : *list) saver.save(finding);
  }
  saver.finish();
  acceptances.annotate(report, prepared);
  return report;
}

finding::Report run_or_report_problem(const PreparedCheck& prepared, const os::Stop& stop) {
  try {
    return run_check(prepared, stop);
  } catch (const Error& error) {
    const finding::Setup& setup = prepared.options.settings.setup;
    // A name that is made from the command holds its arguments, which --redact must be able to leave out.
    const std::string name = setup.from_config ? visible(setup.name) : setup.command;
    return {.command = setup.command,
            .shard = prepared.options.settings.shard,
            .programs = {setup.name},
            .fail_on = prepared.options.settings.fail_on,
            .fixtures = {{.name = name,
                          .problem = formatted("{}: {}", name, error.what()),
                          .problem_without_values = formatted("{}: the program could not be run", name)}}};
  }
}

void validate(const PreparedCheck& prepared) {
  const CheckOptions& options = prepared.options;
  const target::Programs programs(options.settings.setup.target, options.settings.setup.against, options.name, nullptr);
  const compare::Comparison comparison(options.settings.setup.rules);
}

void make_check(Command& command, std::function<PreparedCheck(const Arguments&)> prepare) {
  command.prepare = [name = command.name, prepare = std::move(prepare)](const Arguments& arguments) {
    PreparedCheck prepared = prepare(arguments);
    finding::Setup& setup = prepared.options.settings.setup;
    setup.command = name;
    setup.target.command = arguments.program;
    setup.name = prepared.options.name.empty() ? target::program_name(setup.target) : prepared.options.name;
    return prepared;
  };
  command.remove_old_reports = [](const RawArguments& raw) { remove_old_reports(skim_command_line(raw)); };
  command.run = [prepare_fully = command.prepare](const Arguments& arguments) {
    const PreparedCheck prepared = prepare_fully(arguments);
    const Output& output = prepared.options.output;
    const finding::Setup& setup = prepared.options.settings.setup;
    clear_report_paths(output.paths(), {.fixtures = arguments.operands,
                                        .inits = {setup.target.init},
                                        .schemas = setup.schemas.files(),
                                        .logs = {setup.target.log}});
    const os::Interruptions interruptions;
    // The reports say why a run could not begin, and the reason may need redacting.
    const bool needs_report = output.redact || !output.files.empty();
    if (needs_report) validate(prepared);
    const finding::Report report = (needs_report ? run_or_report_problem : run_check)(prepared, interruptions.stop());
    write_reports(report, output);
    interruptions.end_if_caught();
    return exit_status(report);
  };
}

}  // namespace jostle::cli
