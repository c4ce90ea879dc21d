#include "cli/output.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>

#include "base/file.hpp"
#include "base/format.hpp"
#include "cli/console.hpp"
#include "cli/files/overwriting.hpp"
#include "jostle/error.hpp"
#include "os/system.hpp"
#include "report/github.hpp"
#include "report/html/page.hpp"
#include "report/json_report.hpp"
#include "report/junit.hpp"
#include "report/redact.hpp"
#include "report/sarif.hpp"
#include "report/text.hpp"
#include "store/abridge.hpp"

namespace jostle::cli {
namespace {

namespace fs = std::filesystem;
using report::Reports;

std::string environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_on_github() { return environment("GITHUB_ACTIONS") == "true"; }

/// GitHub wants paths from the top of the checkout, whichever folder a step runs in.
std::string checkout() { return is_on_github() ? environment("GITHUB_WORKSPACE") : ""; }

struct Format {
  std::string_view name;
  std::string (*write)(Reports reports);
};

constexpr auto formats = std::to_array<Format>({
    {"text", [](Reports reports) { return report::problems_text(reports) + report::text_report(reports, false); }},
    {"json", report::json_report},
    {"junit", report::junit_report},
    {"sarif", [](Reports reports) { return report::sarif_report(reports, checkout()); }},
    {"html", report::html_report},
});

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  names.reserve(formats.size());
  for (const Format& format : formats) names.emplace_back(format.name);
  return names;
}

std::string render(const std::string& format, Reports reports) {
  return std::ranges::find(formats, format, &Format::name)->write(reports);
}

std::string one_of(const std::vector<std::string>& choices, const std::string& text) {
  if (std::ranges::count(choices, text) == 0)
    fail("expected one of {}, not '{}'", joined(choices, ", "), visible(text));
  return text;
}

Option choice(std::string name, const std::vector<std::string>& choices, std::string help, std::string& value) {
  return {.name = std::move(name),
          .value = joined(choices, "|"),
          .help = std::move(help),
          .set = [choices, &value](const std::string& text) { value = one_of(choices, text); },
          .group = "Reporting"};
}

/// Refuses now what would otherwise fail only after a long run.
void add_file(std::vector<Output::File>& files, const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || equals + 1 == text.size())
    fail("expected FORMAT=FILE, such as junit=report.xml, not '{}'", visible(text));
  Output::File file{one_of(format_names(), text.substr(0, equals)), text.substr(equals + 1)};
  if (file.path == "-") fail("for stdout, use --format {}", file.format);
  const fs::path path = fs::path(file.path).lexically_normal();
  std::error_code unknown;
  if (!path.has_filename() || fs::is_directory(path, unknown)) fail("{} is a folder; name a file", visible(file.path));
  for (fs::path above = path.parent_path(); above.has_relative_path(); above = above.parent_path()) {
    if (fs::is_regular_file(above, unknown)) fail("{} is not a folder", visible(above.generic_string()));
  }
  for (const Output::File& other : files) {
    if (fs::path(other.path).lexically_normal() == path) fail("{} is named twice", visible(file.path));
  }
  files.push_back(std::move(file));
}

/// Returns what went wrong.
std::vector<std::string> write_files(Reports reports, const std::vector<Output::File>& files) {
  std::vector<std::string> problems;
  for (const auto& [format, path] : files) {
    try {
      if (fs::path(path).has_parent_path()) make_folder(fs::path(path).parent_path().generic_string());
      // A link stays one, though the report to which it led has been removed.
      std::error_code unknown;
      const bool is_broken_link = fs::is_symlink(path, unknown) && !fs::exists(path, unknown);
      write_file(is_broken_link ? destination_of(path).string() : path, render(format, reports));
    } catch (const Error& error) {
      problems.emplace_back(error.what());
    }
  }
  return problems;
}

/// Where the only fixture could not be tested, stderr says it all.
bool needs_text_report(Reports reports) {
  if (reports.size() != 1) return true;
  const finding::Report& only = reports.front();
  return only.fixtures.size() != 1 || only.fixtures.front().problem.empty() || !only.findings.empty() ||
         !only.hints.empty() || !only.flaky.empty();
}

void print_reports(Reports reports, const Output& output) {
  print_note(report::problems_text(reports));
  const std::string annotations = is_on_github() ? report::github_annotations(reports, checkout()) : "";
  if (output.format == "text") {
    print(annotations + (needs_text_report(reports) ? report::text_report(reports, output.is_coloured()) : ""));
  } else {
    // GitHub reads both streams, and a program reads this stdout.
    print_note(annotations);
    print(render(output.format, reports));
  }
}

}  // namespace

bool Output::is_coloured() const {
  if (colour != "auto") return colour == "always";
  return environment("NO_COLOR").empty() && os::terminal_width(stdout) > 0;
}

std::vector<std::string> Output::paths() const {
  std::vector<std::string> paths;
  paths.reserve(files.size());
  for (const File& file : files) paths.push_back(file.path);
  return paths;
}

Option colour_option(Output& output) {
  return choice("color", {"auto", "always", "never"}, "auto colours a terminal, unless NO_COLOR is set", output.colour);
}

void add_output_options(std::vector<Option>& options, Output& output) {
  options.push_back(choice("format", format_names(), "The report on stdout (text)", output.format));
  options.push_back({.name = "report",
                     .value = "FORMAT=FILE",
                     .help = "Also write the report to a file, such as html=report.html",
                     .set = [&output](const std::string& text) { add_file(output.files, text); },
                     .repeatable = true,
                     .group = "Reporting"});
  options.push_back({.name = "redact",
                     .help = "Leave values, arguments and stderr out of the reports",
                     .set = [&output](const std::string&) { output.redact = true; },
                     .group = "Reporting"});
  options.push_back(colour_option(output));
}

void write_reports(Reports reports, const Output& output) {
  std::vector<finding::Report> shown;
  for (const finding::Report& report : reports)
    shown.push_back(store::abridged(output.redact ? report::redacted(report) : report));
  // The files come first, since a reader that closes stdout ends us.
  const std::vector<std::string> problems = write_files(shown, output.files);
  print_reports(shown, output);
  if (!problems.empty()) fail("--report: {}", joined(problems, "; "));
}

int exit_status(Reports reports) {
  if (std::ranges::any_of(reports, report::has_failure)) return exit_found;
  return report::status_of(reports) == finding::Status::passed ? exit_passed : exit_not_tested;
}

}  // namespace jostle::cli
