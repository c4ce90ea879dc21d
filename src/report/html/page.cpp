#include "report/html/page.hpp"

#include <span>

#include "base/format.hpp"
#include "report/html/card.hpp"
#include "report/html/grid.hpp"
#include "report/html/matrix.hpp"
#include "report/html/style.hpp"
#include "report/operations.hpp"
#include "report/tested.hpp"

namespace jostle::report {
namespace {

using finding::Status;

constexpr std::size_t most_open_cards = 10;
constexpr std::size_t most_open_problems = 3;
constexpr std::size_t most_programs_in_matrix = 64;

std::string headline(Reports reports) {
  std::size_t findings = 0;
  std::size_t flaky = 0;
  for (const finding::Report& report : reports) {
    findings += failing_findings(report);
    if (report.fail_on == finding::FailOn::hint) flaky += report.flaky.size();
  }
  switch (status_of(reports)) {
    case Status::passed: {
      const std::string share = small_share_text(reports);
      return formatted("N{}{}{}", no_findings_text(reports).substr(1), share.empty() ? "" : ", but ", share);
    }
    case Status::failed: return findings > 0 ? counted(findings, "finding") : counted(flaky, "flaky failure");
    case Status::not_tested: return "Not everything was tested";
    case Status::interrupted: break;
  }
  return findings > 0 ? "Interrupted, with " + counted(findings, "finding") : "Interrupted";
}

std::string_view tone_of_status(Status status) {
  if (status == Status::passed) return "clean";
  return status == Status::failed ? "wrong" : "untested";
}

void write_figures(Markup& out, const finding::Report& report) {
  const std::uint64_t cases = total_of(report, &finding::FixtureResult::cases);
  const std::uint64_t skipped = total_of(report, &finding::FixtureResult::skipped);
  const auto figure = [&](std::string_view name, const std::string& value) {
    out.open("div").element("dt", name).element("dd", value).close();
  };
  out.open("dl", {{"class", "figures"}});
  figure(formatted("{}s", unit_of(report)), std::to_string(report.fixtures.size()));
  figure(report.command == "probe" ? "spellings" : "cases", std::to_string(cases));
  if (skipped > 0) figure("skipped", std::to_string(skipped));
  if (const auto mutations = mutations_of(report))
    figure("single mutations", formatted("{} of {}", mutations->tried, mutations->possible));
  if (const std::string reached = reached_text(report); !reached.empty()) figure("coverage", reached);
  figure("runs", std::to_string(report.runs));
  figure("time", formatted("{:.1f} s", report.duration.count()));
  figure("seed", std::to_string(report.seed));
  if (report.shard.count > 1) figure("shard", formatted("{}/{}", report.shard.index, report.shard.count));
  out.close();
}

void write_tally(Markup& out, const finding::Tally& tally) {
  if (tally.total() == 0) return;
  struct Share {
    std::string_view tone;
    std::string_view name;
    std::uint64_t count;
  };
  const std::vector<Share> shares{{"clean", "accepted", tally.accepted},
                                  {"accepted", "rejected", tally.rejected},
                                  {"broken", "crashed", tally.crashed},
                                  {"refused", "hung", tally.hung}};
  out.open("div", {{"class", "tally"}}).open("div");
  for (const auto& [tone, name, count] : shares) {
    if (count > 0) out.element("i", {{"class", tone}, {"style", formatted("flex-grow:{}", count)}}, "");
  }
  out.close().open("p").text("The program ");
  for (const auto& [tone, name, count] : shares)
    out.element("span", {{"class", tone}}, formatted("{} {}", name, count));
  out.close(2);
}

void write_reply_table(Markup& out, const std::vector<ReplyRow>& rows) {
  if (rows.empty()) return;
  out.element("h2", "Replies").open("div", {{"class", "panel scroll"}}).open("table", {{"class", "replies"}});
  out.open("thead").open("tr");
  for (const char* heading : {"cases", "kind", "reply", "example"}) out.element("th", heading);
  out.close(2).open("tbody");
  for (const ReplyRow& row : rows) {
    out.open("tr").element("td", std::to_string(row.count)).element("td", row.kind);
    out.open("td").element("code", row.text).close().open("td").element("small", row.example).close(2).text("\n");
  }
  out.close(3);
}

void write_operation_table(Markup& out, const std::vector<OperationRow>& rows) {
  out.open("div", {{"class", "panel scroll"}}).open("table", {{"class", "replies"}}).open("thead").open("tr");
  for (const char* heading : {"cases", "accepted", "operation", "result"}) out.element("th", heading);
  out.close(2).open("tbody");
  for (const OperationRow& row : rows) {
    out.open("tr").element("td", row.cases).element("td", row.accepted).open("td").element("code", row.name).close();
    const std::string_view tone = row.is_tested ? "cell clean" : "cell untested";
    out.open("td").element("span", {{"class", row.fails ? "cell wrong" : tone}}, row.result.empty() ? "✓" : row.result);
    out.close(2).text("\n");
  }
  out.close(3);
}

void write_cards(Markup& out, std::string_view heading, std::span<const finding::Finding> findings,
                 const finding::Report& report, std::size_t open) {
  if (!findings.empty()) out.element("h2", heading);
  for (std::size_t i = 0; i < findings.size(); ++i) html::write_card(out.text("\n"), findings[i], report, i < open);
}

void write_problems(Markup& out, const finding::Report& report) {
  std::size_t count = 0;
  for (const finding::FixtureResult& fixture : report.fixtures) {
    if (fixture.problem.empty()) continue;
    if (count == 0) out.element("h2", "Not tested");
    if (count++ == most_open_problems) out.open("details", {{"class", "more"}}).element("summary", "More");
    out.element("pre", {{"class", "remark untested"}}, fixture.problem);
  }
  if (count > most_open_problems) out.close();
}

void write_check_section(Markup& out, const finding::Report& report, std::size_t number) {
  out.text("\n").open("section", {{"id", formatted("check-{}", number)}}).open("div", {{"class", "check"}});
  out.open("p").element("b", report.command).text(" ");
  out.element("code", report.programs.empty() ? "" : report.programs.front()).close();
  write_figures(out, report);
  out.close();
  write_tally(out, tally_of(report));
  if (report.is_of_service()) {
    write_operation_table(out, operation_rows(report));
  } else {
    html::write_grid(out, report);
  }
  for (const std::string& note : report.notes) out.element("p", {{"class", "remark flaky"}}, note);
  if (report.programs.size() > 1 && report.programs.size() <= most_programs_in_matrix &&
      (!report.findings.empty() || report.status() == Status::passed))
    html::write_matrix(out.element("h2", "Who agrees with whom"), report);
  // The commonest come first, so those below the level are the last.
  const std::span findings(report.findings);
  const std::size_t failing = failing_findings(report);
  write_cards(out, "Findings", findings.first(failing), report, most_open_cards);
  write_cards(out, formatted("Below --fail-on {}", name_of(report.fail_on)), findings.subspan(failing), report, 0);
  write_cards(out, "Hints", report.hints, report, failing == 0 ? most_open_cards : 0);
  write_reply_table(out, reply_rows(report));
  write_problems(out, report);
  write_cards(out, "Flaky", report.flaky, report, report.fail_on == finding::FailOn::hint ? most_open_cards : 0);
  write_cards(out, "Accepted", report.accepted, report, 0);
  if (!report.stale.empty()) out.element("h2", "Stale entries");
  for (const finding::Acceptance& entry : report.stale)
    out.element("p", {{"class", "remark flaky"}}, stale_text(entry));
  out.close();
}

void write_contents(Markup& out, Reports reports) {
  out.open("nav");
  for (std::size_t i = 0; i < reports.size(); ++i) {
    out.open("a", {{"class", tone_of_status(reports[i].status())}, {"href", formatted("#check-{}", i + 1)}});
    out.element("code", check_title(reports[i])).element("small", headline(reports.subspan(i, 1))).close();
  }
  out.close();
}

}  // namespace

std::string html_report(Reports reports) {
  Markup out("<!DOCTYPE html>\n");
  out.open("html", {{"lang", "en"}}).open("head").literal(R"(
<meta charset="utf-8"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
)");
  out.element("title", "jostle: " + headline(reports)).open("style").literal(html::style).close(2).open("body");
  out.open("header", {{"class", tone_of_status(status_of(reports))}}).element("h1", headline(reports));
  out.open("p").element("b", "jostle").text(" " JOSTLE_VERSION).close(2).open("main");
  if (reports.size() > 1) write_contents(out, reports);
  for (std::size_t i = 0; i < reports.size(); ++i) write_check_section(out, reports[i], i + 1);
  return out.finish();
}

}  // namespace jostle::report
