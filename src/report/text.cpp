#include "report/text.hpp"

#include <algorithm>
#include <filesystem>

#include "base/format.hpp"
#include "base/words.hpp"
#include "report/operations.hpp"
#include "report/rows.hpp"
#include "report/tested.hpp"
#include "report/title.hpp"

namespace jostle::report {
namespace {

constexpr std::string_view red = "1;31";
constexpr std::string_view green = "1;32";
constexpr std::string_view yellow = "1;33";
constexpr std::string_view blue = "1;34";
constexpr std::string_view bold = "1";
constexpr std::string_view faint = "2";

std::string painted(std::string_view text, std::string_view style, bool colour) {
  return colour ? formatted("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

/// GitHub obeys a line of a job's log that starts with two colons, however far it is indented.
std::string without_commands(std::string_view lines) {
  std::string text;
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, std::min(lines.find('\n'), lines.size() - 1) + 1);
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    text.append(line.substr(0, indent)).append(line.substr(indent).starts_with("::") ? "| " : "");
    text.append(line.substr(indent));
    lines.remove_prefix(line.size());
  }
  return text;
}

std::string table(const finding::Finding& finding, const finding::Report& report, std::string_view indent,
                  bool colour) {
  std::vector<Row> rows = rows_of(finding, report);
  if (!finding.reason.empty()) rows.push_back({"accepted", "", visible(finding.reason)});
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, std::min<std::size_t>(row.place.size(), 24));
  std::string text;
  for (const Row& row : rows) {
    const std::string place = row.place.empty() ? "" : formatted("{:<{}}   ", row.place, width);
    // An empty label is not painted, so that without_commands() sees the line as a log shows it.
    const std::string label = painted(formatted("{:<12}", row.label), faint, colour && !row.label.empty());
    text += formatted("{}{}{}{}\n", indent, label, place, painted(row.text, bold, colour && row.label == "rarity"));
  }
  return without_commands(text);
}

std::string block(std::string_view heading, const finding::Finding& finding, const finding::Report& report,
                  bool colour) {
  return formatted("{} {}  {}  reproduced {}/{}\n{}", heading, visible(finding.id),
                   painted(formatted("{:<44}", title(finding, report)), bold, colour), finding.reproduced,
                   finding.attempts, table(finding, report, "  ", colour));
}

/// Merged shards may each have a folder of their own.
std::string saved_in(const finding::Report& report) {
  std::vector<std::string> folders;
  for (const auto* list : {&report.findings, &report.hints}) {
    for (const finding::Finding& finding : *list) {
      if (finding.folder.empty()) continue;
      const std::string parent = std::filesystem::path(finding.folder).parent_path().generic_string();
      add_once(folders, formatted("{}/", visible(parent.empty() ? "." : parent)));
    }
  }
  return joined(folders, " and ");
}

std::string closing_line(const finding::Report& report, bool colour) {
  const auto untested = static_cast<std::uint64_t>(std::ranges::count_if(
      report.fixtures, [](const finding::FixtureResult& fixture) { return !fixture.problem.empty(); }));
  std::vector<std::string> parts;
  if (report.interrupted) parts.push_back(painted("interrupted", yellow, colour));
  const std::size_t failing = failing_findings(report);
  if (failing > 0) {
    parts.push_back(painted(counted(failing, "finding"), red, colour));
  } else if (untested < report.fixtures.size() &&
             !(report.is_of_service() && report.status() == finding::Status::not_tested)) {
    parts.push_back(
        painted(no_findings_text({&report, 1}), green, colour && report.status() == finding::Status::passed));
    if (const std::string share = small_share_text({&report, 1}); !share.empty())
      parts.push_back(painted("but " + share, yellow, colour));
  }
  if (failing < report.findings.size())
    parts.push_back(formatted("{} below --fail-on {}", report.findings.size() - failing, name_of(report.fail_on)));
  if (!report.hints.empty()) parts.push_back(counted(report.hints.size(), "hint"));
  if (const std::string folders = saved_in(report); !folders.empty()) parts.push_back("saved in " + folders);
  if (!report.accepted.empty()) parts.push_back(formatted("{} accepted", report.accepted.size()));
  if (!report.flaky.empty()) {
    const std::string flaky = formatted("{} flaky", report.flaky.size());
    parts.push_back(report.fail_on == finding::FailOn::hint
                        ? painted(flaky + " (a failure under --fail-on hint)", red, colour)
                        : flaky);
  }
  if (!report.stale.empty()) parts.push_back(formatted("{} stale", report.stale.size()));
  if (untested > 0)
    parts.push_back(painted(formatted("{} not tested", counted(untested, unit_of(report))), yellow, colour));
  return joined(parts, ", ");
}

std::string remarks(const finding::Report& report, bool colour) {
  std::string text;
  for (const finding::Finding& finding : report.accepted) {
    text += formatted("{} {}  {}{}{}\n", painted("accepted", faint, colour), visible(finding.id),
                      title(finding, report), finding.reason.empty() ? "" : ": ", visible(finding.reason));
  }
  for (const finding::Acceptance& entry : report.stale)
    text += formatted("{} {}\n", painted("stale", yellow, colour), stale_text(entry));
  for (const std::string& note : report.notes)
    text += formatted("{} {}\n", painted("note:", yellow, colour), visible(note));
  return text.empty() ? text : text + '\n';
}

std::string coverage_lines(const finding::Report& report, bool colour) {
  const std::string mutations = mutations_text(report);
  std::string text = mutations.empty() ? "" : mutations + '\n';
  if (const std::string reached = reached_text(report); !reached.empty()) text += reached + '\n';
  const std::vector<ReplyRow> rows = reply_rows(report);
  std::size_t width = 0;
  for (const ReplyRow& row : rows) width = std::max(width, row.text.size());
  for (const ReplyRow& row : rows) {
    const std::string example = row.example.empty() ? "" : painted("  e.g. " + row.example, faint, colour);
    text += formatted("{:>7}  {:<8}  {:<{}}{}\n", row.count, row.kind, row.text, example.empty() ? 0 : width, example);
  }
  return text;
}

std::string operation_lines(const finding::Report& report, bool colour) {
  const std::vector<OperationRow> rows = operation_rows(report);
  if (rows.empty()) return "";
  constexpr std::size_t widest_aligned_name = 60;
  std::size_t width = 0;
  for (const OperationRow& row : rows) width = std::max(width, std::min(row.name.size(), widest_aligned_name));
  std::string text = painted("  cases  accepted  operation", faint, colour) + '\n';
  for (const OperationRow& row : rows) {
    const std::string result = row.result.empty() ? "" : "  " + painted(row.result, row.fails ? red : yellow, colour);
    text +=
        formatted("{:>7}  {:>8}  {:<{}}{}\n", row.cases, row.accepted, row.name, result.empty() ? 0 : width, result);
  }
  return text;
}

std::string check_text(const finding::Report& report, bool colour) {
  const bool single = report.fixtures.size() == 1;
  std::string text = without_commands(
      formatted("{}: {}\n{}{}\n",
                single ? visible(report.fixtures.front().name) : counted(report.fixtures.size(), unit_of(report)),
                work_text(report), coverage_lines(report, colour), operation_lines(report, colour)));
  for (const auto* list : {&report.findings, &report.hints, &report.flaky}) {
    for (const finding::Finding& finding : *list) text.append(finding_text(finding, report, colour)).append("\n");
  }
  return formatted("{}{}{}\n", text, remarks(report, colour), closing_line(report, colour));
}

std::string check_name(const finding::Report& report) {
  return report.programs.empty() ? "" : visible(report.programs.front());
}

/// "3 checks: 1 failed (bill), 2 passed".
std::string last_line(Reports reports, bool colour) {
  using finding::Status;
  std::vector<std::string> parts;
  for (const Status status : {Status::failed, Status::not_tested, Status::interrupted, Status::passed}) {
    std::vector<std::string> names;
    for (const finding::Report& report : reports) {
      if (report.status() == status) names.push_back(check_name(report));
    }
    if (names.empty()) continue;
    const std::string count = formatted("{} {}", names.size(), replaced(std::string(name_of(status)), "-", " "));
    parts.push_back(status == Status::passed
                        ? painted(count, green, colour)
                        : formatted("{} ({})", painted(count, status == Status::failed ? red : yellow, colour),
                                    joined(names, ", ")));
  }
  return formatted("{}: {}\n", counted(reports.size(), "check"), joined(parts, ", "));
}

}  // namespace

std::string finding_text(const finding::Finding& finding, const finding::Report& report, bool colour) {
  const bool is_failure = fails(finding, report);
  std::string heading =
      is_failure ? painted("FAIL", red, colour) : painted(finding.is_hint ? "HINT" : "NOTE", blue, colour);
  if (finding.is_flaky) heading = painted("FLAKY", is_failure ? red : yellow, colour);
  return block(heading, finding, report, colour);
}

std::string finding_details(const finding::Finding& finding, const finding::Report& report) {
  return formatted("{}{:<12}{}/{}", table(finding, report, "", false), "reproduced", finding.reproduced,
                   finding.attempts);
}

std::string work_text(const finding::Report& report) {
  const std::uint64_t cases = total_of(report, &finding::FixtureResult::cases);
  const std::uint64_t skipped = total_of(report, &finding::FixtureResult::skipped);
  const std::string tally = tally_text(tally_of(report));
  return formatted("{}{}, {}, {:.1f} s{}{}", counted(cases, report.command == "probe" ? "spelling" : "case"),
                   skipped > 0 ? formatted(" ({} skipped)", skipped) : "", counted(report.runs, "run"),
                   report.duration.count(), tally.empty() ? "" : "; ", tally);
}

std::string text_report(Reports reports, bool colour) {
  if (reports.size() == 1) return check_text(reports.front(), colour);
  std::string text;
  for (const finding::Report& report : reports)
    text += formatted("{}\n{}\n", painted("== " + check_title(report), bold, colour), check_text(report, colour));
  return text + last_line(reports, colour);
}

std::string problems_text(Reports reports) {
  std::string text;
  for (const finding::Report& report : reports) {
    const std::string check = reports.size() > 1 ? check_name(report) + ": " : "";
    for (const finding::FixtureResult& fixture : report.fixtures) {
      if (!fixture.problem.empty())
        text += formatted("jostle: {}{}\n", fixture.problem.starts_with(check) ? "" : check, fixture.problem);
    }
  }
  return without_commands(text);
}

}  // namespace jostle::report
