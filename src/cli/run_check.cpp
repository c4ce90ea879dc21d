#include "cli/run_check.hpp"

#include <filesystem>
#include <set>

#include "base/format.hpp"
#include "cli/acceptances.hpp"
#include "cli/console.hpp"
#include "cli/progress.hpp"
#include "jostle/error.hpp"
#include "os/system.hpp"
#include "target/programs.hpp"

namespace jostle::cli {
namespace {

/// Saves findings as they are confirmed, so that a killed run loses none. A failure to save does not end the run:
/// the report still has the findings.
class Saver {
 public:
  explicit Saver(const CheckOptions& options) : folder_(options.findings_folder), setup_(options.settings.setup) {
    if (setup_.target.cwd.empty()) {
      for (std::vector<std::string>& command : setup_.against) command = target::portable(std::move(command));
    }
    setup_.target = target::portable(std::move(setup_.target));
    const std::vector<std::string> ids = store::saved_ids(folder_);
    earlier_.insert(ids.begin(), ids.end());
  }

  void save(finding::Finding& finding) {
    try {
      finding.folder = store::save_finding(folder_, finding, setup_);
    } catch (const Error& error) {
      problem_ = error.what();
    }
  }

  void withdraw(const finding::Finding& finding) const {
    if (!earlier_.contains(finding.id)) store::remove_finding(folder_, finding.id);
  }

  const std::string& problem() const { return problem_; }

 private:
  std::string folder_;
  finding::Setup setup_;
  std::set<std::string> earlier_;
  std::string problem_;
};

}  // namespace

finding::Report run_check(const PreparedCheck& prepared, const os::Stop& stop) {
  const CheckOptions& options = prepared.options;
  const Acceptances acceptances;
  const target::Programs programs(options.settings.setup.target, options.settings.setup.against, options.name, &stop);
  Saver saver(options);
  engine::Settings settings = options.settings;
  settings.programs = programs.list();
  settings.stop = &stop;
  settings.store.is_accepted = [&acceptances](const std::string& id, const std::string& shape) {
    return acceptances.list().covers(id, shape);
  };
  settings.store.save = [&saver](finding::Finding& finding) { saver.save(finding); };
  settings.store.withdraw = [&saver](const finding::Finding& finding) { saver.withdraw(finding); };

  std::vector<std::string> own_files{options.findings_folder, std::string(store::accepted_file)};
  for (const Output::File& file : options.output.files) own_files.push_back(file.path);

  finding::Report report;
  {
    ProgressBar bar;
    if (bar.is_shown()) settings.on_progress = [&bar](const engine::Progress& progress) { bar.update(progress); };
    report =
        prepared.check(engine::find_fixtures(prepared.arguments.operands, settings.max_bytes(), own_files), settings);
  }
  // Again, now that their other places are known.
  for (finding::Finding& finding : report.findings) saver.save(finding);
  if (!saver.problem().empty()) print_note(formatted("jostle: findings were not saved: {}\n", saver.problem()));
  acceptances.annotate(report, prepared);
  return report;
}

finding::Report run_or_excuse(const PreparedCheck& prepared, const os::Stop& stop) {
  try {
    return run_check(prepared, stop);
  } catch (const Error& error) {
    const finding::Setup& setup = prepared.options.settings.setup;
    // A name that is made from the command holds its arguments, which --redact must be able to leave out.
    const std::string name = setup.from_config ? visible(setup.name) : setup.command;
    return {.command = setup.command,
            .shard = prepared.options.settings.shard,
            .programs = {setup.name},
            .fixtures = {{.name = name,
                          .problem = formatted("{}: {}", name, error.what()),
                          .problem_without_values = formatted("{}: the program could not be run", name)}}};
  }
}

void validate(const PreparedCheck& prepared) {
  const CheckOptions& options = prepared.options;
  const target::Programs programs(options.settings.setup.target, options.settings.setup.against, options.name, nullptr);
  const compare::Comparison comparison(options.settings.setup.rules);
  for (const Output::File& file : options.output.files) {
    for (const std::string& fixture : prepared.arguments.operands) {
      std::error_code unknown;
      if (std::filesystem::equivalent(file.path, fixture, unknown))
        fail("--report would overwrite the fixture {}", visible(fixture));
    }
  }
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
  command.run = [prepare_fully = command.prepare](const Arguments& arguments) {
    const PreparedCheck prepared = prepare_fully(arguments);
    const os::Interruptions interruptions;
    // An earlier report must not outlast a run that could not begin, and the reason may need redacting.
    const Output& output = prepared.options.output;
    const bool needs_report = output.redact || !output.files.empty();
    if (needs_report) validate(prepared);
    const finding::Report report = (needs_report ? run_or_excuse : run_check)(prepared, interruptions.stop());
    deliver(report, output);
    interruptions.end_if_caught();
    return exit_status(report);
  };
}

}  // namespace jostle::cli
