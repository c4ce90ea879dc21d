#include "report/sarif.hpp"

#include <filesystem>
#include <map>

#include "base/format.hpp"
#include "base/words.hpp"
#include "report/coverage.hpp"
#include "report/operations.hpp"
#include "report/text.hpp"
#include "report/wording.hpp"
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
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
  const bool is_absolute = std::filesystem::path(path).is_absolute();
  std::string uri;
  if (is_absolute) uri = path.starts_with('/') ? "file://" : "file:///";
  for (const char letter : path) {
    // In a relative reference, a colon would end a scheme.
    const bool stays = plain.find(letter) != std::string_view::npos || (is_absolute && letter == ':');
    uri += stays ? std::string(1, letter) : formatted("%{:02X}", static_cast<unsigned char>(letter));
  }
  return uri;
}

void write_locations(json::Writer& out, std::string_view name, std::span<const Location> locations) {
  out.key(name).begin_array();
  for (const Location& location : locations) {
    // The ids keep two places that have the same position distinct, as the schema requires.
    out.begin_object().member("id", &location - locations.data() + (name == "locations" ? 0 : 1));
    out.key("physicalLocation").begin_object();
    out.key("artifactLocation").begin_object().member("uri", uri_of(location.path)).end();
    out.key("region").begin_object().member("startLine", location.position.line);
    out.member("startColumn", location.position.column).end().end().end();
  }
  out.end();
}

std::string rule_of(const Finding& finding, const finding::Report& report) {
  return formatted("{}/{}{}{}", report.command, finding.family, finding.family.empty() ? "" : "/",
                   finding.verdict.outcome.name);
}

/// Those that are not accepted. A flaky failure is a result only if it fails the run.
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

void write_tool(json::Writer& out, Reports reports) {
  std::map<std::string, std::string> rules;
  for (const finding::Report& report : reports) {
    for (const Finding* finding : new_results(report))
      rules.try_emplace(rule_of(*finding, report), title(*finding, report));
    for (const Finding& finding : report.accepted) rules.try_emplace(rule_of(finding, report), title(finding, report));
  }
  out.key("tool").begin_object().key("driver").begin_object();
  out.member("name", "jostle").member("version", JOSTLE_VERSION).key("rules").begin_array();
  for (const auto& [id, description] : rules) {
    write_message(out.begin_object().member("id", id), "shortDescription", description);
    out.end();
  }
  out.end().end().end();
}

void write_result(json::Writer& out, const Finding& finding, const finding::Report& report, const std::string& root,
                  bool is_accepted) {
  out.begin_object()
      .member("ruleId", rule_of(finding, report))
      .member("level", is_accepted ? "note" : level_of(finding, report));
  write_message(
      out, "message",
      formatted("{} ({}).\n{}", title(finding, report), check_title(report), finding_details(finding, report)));
  if (const std::vector<Location> locations = locations_of(finding, root); !locations.empty()) {
    write_locations(out, "locations", std::span(locations).first(1));
    write_locations(out, "relatedLocations", std::span(locations).subspan(1));
  }
  out.key("partialFingerprints").begin_object().member("jostleFinding/v1", finding.id).end();
  if (finding.rarity) out.key("properties").begin_object().member("rarity", name_of(*finding.rarity)).end();
  out.key("suppressions").begin_array();
  if (is_accepted) {
    out.begin_object().member("kind", "external").member("status", "accepted");
    out.member("justification", visible(finding.reason)).end();
  }
  out.end().end();
}

void write_invocation(json::Writer& out, Reports reports) {
  bool is_complete = true;
  const auto notify = [&](std::string_view level, const std::string& text) {
    write_message(out.begin_object().member("level", level), "message", text);
    out.end();
    is_complete = is_complete && level != "error";
  };
  out.key("invocations").begin_array().begin_object().key("toolExecutionNotifications").begin_array();
  for (const finding::Report& report : reports) {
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
    for (const finding::Acceptance& entry : report.stale) notify("warning", "stale " + stale_text(entry));
    for (const std::string& note : report.notes) notify("warning", visible(note));
  }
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
    for (const Finding* finding : new_results(report)) write_result(out, *finding, report, root, false);
    for (const Finding& finding : report.accepted) write_result(out, finding, report, root, true);
  }
  write_invocation(out.end(), reports);
  return store::fit_for_logs(out.end().end().end().finish());
}

}  // namespace jostle::report
