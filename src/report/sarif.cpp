// SARIF 2.1.0, with all that GitHub's "SARIF support for code scanning" requires beyond the standard.
#include "report/sarif.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/format.hpp"
#include "base/percent.hpp"
#include "base/words.hpp"
#include "report/operations.hpp"
#include "report/tested.hpp"
#include "report/text.hpp"
#include "report/title.hpp"
#include "store/fields.hpp"

namespace jostle::report {
namespace {

using finding::Finding;

/// In a message, `{0}` is a placeholder (section 3.11.5) and `[text](address)` a link (3.11.6).
void write_message(json::Writer& out, std::string_view name, std::string text) {
  text = replaced(replaced(replaced(std::move(text), "{", "{{"), "}", "}}"), "](", "]\\(");
  out.key(name).begin_object().member("text", text).end();
}

std::string uri_of(const std::string& path) {
  // In a relative reference, a colon would end a scheme.
  if (!std::filesystem::path(path).is_absolute()) return percent_encoded(path, "/");
  return (path.starts_with('/') ? "file://" : "file:///") + percent_encoded(path, "/:");
}

void write_locations(json::Writer& out, std::string_view name, std::span<const Location> locations) {
  out.key(name).begin_array();
  for (const Location& location : locations) {
    // The ids keep two places that have the same position distinct, as the schema requires.
    out.begin_object().member("id", &location - locations.data() + (name == "locations" ? 0 : 1));
    out.key("physicalLocation").begin_object();
    out.key("artifactLocation").begin_object().member("uri", uri_of(location.path)).end();
    const Position start = location.position;
    out.key("region").begin_object().member("startLine", start.line).member("startColumn", start.column);
    out.member("endLine", start.line).member("endColumn", start.column + 1).end().end().end();
  }
  out.end();
}

std::string rule_of(const Finding& finding, const finding::Report& report) {
  return formatted("{}/{}{}{}", report.command, finding.family, finding.family.empty() ? "" : "/",
                   finding.verdict.outcome.name);
}

/// A flaky failure is a result only if it fails the run. An accepted finding is none, because GitHub ignores
/// `suppressions` and would raise an alert.
std::vector<const Finding*> new_results(const finding::Report& report) {
  std::vector<const Finding*> results;
  for (const auto* list : {&report.findings, &report.hints, &report.flaky}) {
    for (const Finding& finding : *list) {
      if (!finding.is_flaky || fails(finding, report)) results.push_back(&finding);
    }
  }
  return results;
}

std::string_view level_of(const Finding& finding, const finding::Report& report) {
  if (fails(finding, report)) return "error";
  return finding.is_hint ? "note" : "warning";
}

void write_rule(json::Writer& out, const std::string& id, const std::string& description) {
  write_message(out.begin_object().member("id", id), "shortDescription", description);
  write_message(out, "fullDescription", formatted("jostle ran the program on JSON, and saw that {}.", description));
  write_message(out, "help",
                "The message shows the input that matters, and the program's answers. Its line `replay` is a command "
                "that runs the saved case again. If the behaviour is intended, `jostle accept ID --reason TEXT` takes "
                "the finding out of later reports.");
  out.end();
}

void write_tool(json::Writer& out, Reports reports) {
  std::map<std::string, std::string> rules;
  for (const finding::Report& report : reports) {
    for (const Finding* finding : new_results(report))
      rules.try_emplace(rule_of(*finding, report), general_title(*finding, report));
  }
  out.key("tool").begin_object().key("driver").begin_object();
  out.member("name", "jostle").member("version", JOSTLE_VERSION).key("rules").begin_array();
  for (const auto& [id, description] : rules) write_rule(out, id, description);
  out.end().end().end();
}

void write_result(json::Writer& out, const Finding& finding, const finding::Report& report, const std::string& root) {
  out.begin_object().member("ruleId", rule_of(finding, report)).member("level", level_of(finding, report));
  write_message(
      out, "message",
      formatted("{} ({}).\n{}", title(finding, report), check_title(report), finding_details(finding, report)));
  std::vector<Location> locations = locations_of(finding, root);
  // GitHub refuses the whole file if one result has no location.
  if (locations.empty()) locations.push_back({"input"});
  write_locations(out, "locations", std::span(locations).first(1));
  write_locations(out, "relatedLocations", std::span(locations).subspan(1));
  // GitHub reads only the second. A real hash of the line would join all findings in a fixture of one line.
  out.key("partialFingerprints").begin_object().member("jostleFinding/v1", finding.id);
  out.member("primaryLocationLineHash", formatted("{}:1", finding.id)).end();
  if (finding.rarity) out.key("properties").begin_object().member("rarity", name_of(*finding.rarity)).end();
  out.key("suppressions").begin_array().end().end();
}

struct Notification {
  std::string_view level;
  std::string text;
};

void add_notifications(std::vector<Notification>& all, const finding::Report& report) {
  const auto notify = [&](std::string_view level, std::string text) { all.push_back({level, std::move(text)}); };
  const std::string mutations = mutations_text(report);
  notify("note",
         formatted("{}: {}{}{}", check_title(report), work_text(report), mutations.empty() ? "" : "; ", mutations));
  for (const OperationRow& row : operation_rows(report)) notify("note", row.sentence());
  for (const finding::FixtureResult& fixture : report.fixtures) {
    if (!fixture.problem.empty()) notify(fixture.is_excused ? "warning" : "error", fixture.problem);
  }
  if (report.interrupted) notify("error", "the run was interrupted before its end");
  for (const Finding& finding : report.flaky) {
    if (!fails(finding, report))
      notify("warning", formatted("flaky: {}.\n{}", title(finding, report), finding_details(finding, report)));
  }
  for (const Finding& finding : report.accepted)
    notify("note", formatted("accepted {}: {}: {}", finding.id, title(finding, report), visible(finding.reason)));
  for (const finding::Acceptance& entry : report.stale) notify("warning", "stale " + stale_text(entry));
  for (const std::string& note : report.notes) notify("warning", visible(note));
}

void write_invocation(json::Writer& out, Reports reports) {
  std::vector<Notification> notifications;
  for (const finding::Report& report : reports) add_notifications(notifications, report);
  out.key("invocations").begin_array().begin_object().key("toolExecutionNotifications").begin_array();
  for (const auto& [level, text] : notifications) {
    write_message(out.begin_object().member("level", level), "message", text);
    out.end();
  }
  const bool is_complete = std::ranges::count(notifications, "error", &Notification::level) == 0;
  out.end().member("executionSuccessful", is_complete).end().end();
}

}  // namespace

std::string sarif_report(Reports reports, const std::string& root) {
  json::Writer out;
  out.begin_object().member(
      "$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
  out.member("version", "2.1.0").key("runs").begin_array().begin_object();
  write_tool(out, reports);
  out.member("columnKind", "unicodeCodePoints").key("results").begin_array();
  for (const finding::Report& report : reports) {
    for (const Finding* finding : new_results(report)) write_result(out, *finding, report, root);
  }
  write_invocation(out.end(), reports);
  return store::fit_for_logs(out.end().end().end().finish());
}

}  // namespace jostle::report
