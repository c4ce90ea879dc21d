#include <filesystem>
#include <memory>

#include "base/file.hpp"
#include "base/format.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "finding/merge.hpp"
#include "report/json_report.hpp"

namespace jostle::cli {
namespace {

namespace fs = std::filesystem;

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

finding::ReportFile load(const std::string& path) {
  const std::string name = path == "-" ? "stdin" : path;
  finding::ReportFile file{name,
                           report::read_json_report(path == "-" ? read_stream(stdin, name) : read_file(path), name)};
  for (finding::Report& report : file.checks) {
    for (finding::Finding& finding : report.findings) finding.folder = moved_folder(finding.folder, path);
  }
  return file;
}

int run(const Output& output, const Arguments& arguments) {
  if (arguments.operands.empty()) fail("name a JSON report, as in: jostle report report.json --format html");
  std::vector<finding::ReportFile> files;
  files.reserve(arguments.operands.size());
  for (const std::string& path : arguments.operands) files.push_back(load(path));
  const finding::Merged merged = finding::merge(files);
  deliver(merged.checks, output);
  return merged.lacks_shards ? exit_not_tested : exit_status(merged.checks);
}

}  // namespace

Command report_command() {
  const auto output = std::make_shared<Output>();
  Command command{.name = "report",
                  .summary = "Merge the JSON reports of shards, and convert them",
                  .usage =
                      "FILE... [options]\n\nA FILE is a JSON report, or - for stdin.\n"
                      "Exit status: 0 no new finding, 1 a finding, 2 not tested or a shard is missing.",
                  .example = "jostle report shard-*.json --report html=report.html",
                  .run = [output](const Arguments& arguments) { return run(*output, arguments); }};
  add_output_options(command.options, *output);
  return command;
}

}  // namespace jostle::cli
