#include <algorithm>
#include <filesystem>
#include <memory>

#include "base/file.hpp"
#include "base/format.hpp"
#include "cli/check_options.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/files/old_reports.hpp"
#include "cli/files/overwriting.hpp"
#include "cli/files/report_signature.hpp"
#include "cli/output.hpp"
#include "finding/merge.hpp"
#include "finding/scale.hpp"
#include "report/json_report.hpp"
#include "store/curl_line.hpp"

namespace jostle::cli {
namespace {

namespace fs = std::filesystem;

struct ReportValues {
  Output output;
  std::optional<finding::FailOn> fail_on;
};

/// A shard's working directory is often copied from its machine into a folder of its own, with the report somewhere
/// inside it. Returns where the saved finding is now.
std::string moved_folder(const std::string& folder, const std::string& report_path) {
  if (folder.empty()) return folder;
  std::error_code unknown;
  for (fs::path above = fs::path(report_path).parent_path(); above.has_relative_path(); above = above.parent_path()) {
    if (fs::equivalent(above, ".", unknown)) break;
    if (fs::is_directory(above / folder, unknown)) return (above / folder).lexically_normal().generic_string();
  }
  return folder;
}

finding::ReportFile load(const std::string& path, const std::string& piped, std::optional<finding::FailOn> fail_on) {
  const std::string name = path == "-" ? "stdin" : path;
  finding::ReportFile file{name, report::read_json_report(path == "-" ? piped : read_file(path), name)};
  for (finding::Report& report : file.checks) {
    if (fail_on) finding::set_fail_on(report, *fail_on);
    for (auto* list : {&report.findings, &report.hints, &report.flaky}) {
      for (finding::Finding& finding : *list) store::set_folder(finding, moved_folder(finding.folder, path));
    }
  }
  return file;
}

/// A pipe may be bringing the very JSON report that is to be replaced, so that one has to wait until stdin is read.
void remove_old_reports_of_merge(const RawArguments& raw) {
  NamedFiles files = skim_command_line(raw);
  std::error_code unknown;
  if (std::ranges::count(files.others, "-") != 0 && !fs::is_regular_file("/dev/stdin", unknown))
    std::erase_if(files.reports, [](const std::string& path) { return is_json_report_file(path); });
  remove_old_reports(files);
}

/// Those of the files to be written that are read too.
std::vector<std::string> inputs_among(const Output& output, const Arguments& arguments, const std::string& piped) {
  std::vector<std::string> paths = output.paths();
  std::erase_if(paths, [&](const std::string& path) {
    const auto is_replaced = [&](const std::string& input) { return would_replace(path, input); };
    const bool was_piped = !piped.empty() && is_json_report_file(path) && read_file(path) == piped;
    return !was_piped && std::ranges::none_of(arguments.operands, is_replaced);
  });
  return paths;
}

int run(const ReportValues& values, const Arguments& arguments) {
  Output output = values.output;
  if (arguments.operands.empty()) fail("name a JSON report, as in: jostle report report.json --format html");
  const std::string piped = std::ranges::count(arguments.operands, "-") != 0 ? read_stream(stdin, "stdin") : "";
  const std::vector<std::string> inputs = inputs_among(output, arguments, piped);
  const auto is_input = [&](const Output::File& file) { return std::ranges::count(inputs, file.path) != 0; };
  remove_old_reports({output.paths(), inputs});
  for (const Output::File& file : output.files) {
    refuse_report_over(file.path, {});
    if (is_input(file) && file.format != "json")
      fail("--report would overwrite the input {}; name another file", visible(file.path));
  }

  std::vector<finding::ReportFile> files;
  files.reserve(arguments.operands.size());
  for (const std::string& path : arguments.operands) files.push_back(load(path, piped, values.fail_on));
  const finding::Merged merged = finding::merge(files);
  const int status = merged.lacks_shards ? exit_not_tested : exit_status(merged.checks);
  // The shards will be needed for another try.
  if (status == exit_not_tested && files.front().checks.front().shard.count > 1) {
    for (const std::string& path : inputs)
      print_note(formatted("jostle: {} is an input, and stays as it is\n", visible(path)));
    std::erase_if(output.files, is_input);
  }
  write_reports(merged.checks, output);
  return status;
}

}  // namespace

Command report_command() {
  const auto values = std::make_shared<ReportValues>();
  Command command{.name = "report",
                  .summary = "Merge the JSON reports of shards, and convert them",
                  .usage =
                      "FILE... [options]\n\nA FILE is a JSON report, or - for stdin.\n"
                      "Exit status: 0 no new finding, 1 a finding, 2 not tested or a shard is missing.",
                  .example = "jostle report shard-*.json --report html=report.html",
                  .run = [values](const Arguments& arguments) { return run(*values, arguments); },
                  .remove_old_reports = remove_old_reports_of_merge};
  command.options.push_back(fail_on_option("In place of the level that the reports were made with",
                                           [values](finding::FailOn level) { values->fail_on = level; }));
  add_output_options(command.options, values->output);
  return command;
}

}  // namespace jostle::cli
