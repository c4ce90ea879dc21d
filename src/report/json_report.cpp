#include "report/json_report.hpp"

#include <array>

#include "base/format.hpp"
#include "finding/scale.hpp"
#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "store/finding_json.hpp"

namespace jostle::report {
namespace {

using finding::Report;

constexpr std::string_view format_name = "jostle-report";
constexpr std::uint64_t format_version = 1;

struct FindingList {
  std::string_view name;
  std::vector<finding::Finding> Report::* member;
};
constexpr auto finding_lists = std::to_array<FindingList>({{"findings", &Report::findings},
                                                           {"hints", &Report::hints},
                                                           {"accepted", &Report::accepted},
                                                           {"flaky", &Report::flaky}});

void write_what_was_tested(json::Writer& out, const finding::FixtureResult& fixture) {
  const auto& mutations = fixture.mutations;
  out.member("mutations", mutations ? std::optional(std::vector{mutations->tried, mutations->possible}) : std::nullopt);
  for (const auto& [name, count] : {std::pair("lines", fixture.lines), std::pair("edges", fixture.edges)}) {
    if (count)
      out.key(name).begin_object().member("reached", count->reached).member("by_fixture", count->by_fixture).end();
  }
  out.key("replies").begin_array();
  for (const finding::ReplyGroup& group : fixture.replies) {
    out.begin_object().member("count", group.count).member("kind", group.kind);
    out.member("text", store::bytes_as_text(group.text)).key("example").begin_object();
    store::write_change(out.member("family", store::unless_empty(group.family)), group.example);
    out.end().end();
  }
  out.end();
}

std::vector<finding::ReplyGroup> read_reply_groups(const store::Field& in) {
  std::vector<finding::ReplyGroup> groups;
  for (const store::Field& group : in.items()) {
    groups.push_back({group["kind"].text(), group["text"].bytes(), group["count"].count(),
                      group["example"]["family"].text(), store::read_change(group["example"])});
  }
  return groups;
}

std::optional<finding::MutationCount> read_mutations(const store::Field& in) {
  if (!in.is_present()) return std::nullopt;
  const std::vector<store::Field> counts = in.items();
  if (counts.size() != 2) in.refuse("the mutations that were tried and are possible, such as [10, 80],");
  return finding::MutationCount{counts[0].count(), counts[1].count()};
}

std::optional<finding::CoverageCount> read_coverage_count(const store::Field& in) {
  if (!in.is_present()) return std::nullopt;
  return finding::CoverageCount{in["reached"].count(), in["by_fixture"].count()};
}

void write_fixture(json::Writer& out, const finding::FixtureResult& fixture) {
  out.begin_object()
      .member("name", store::bytes_as_text(fixture.name))
      .member("problem", store::unless_empty(fixture.problem));
  out.member("problem_without_values", store::unless_empty(fixture.problem_without_values));
  if (fixture.is_excused) out.member("is_excused", true);
  out.member("cases", fixture.cases).member("skipped", fixture.skipped).member("runs", fixture.runs);
  store::write_seconds(out, fixture.duration);
  if (const finding::Tally& tally = fixture.tally; tally.total() > 0) {
    out.key("tally").begin_object().member("accepted", tally.accepted).member("rejected", tally.rejected);
    out.member("crashed", tally.crashed).member("hung", tally.hung).end();
  } else {
    out.key("tally").null();
  }
  write_what_was_tested(out, fixture);
  out.member("families", fixture.families).member("findings", fixture.finding_ids).end();
}

finding::FixtureResult read_fixture(const store::Field& in) {
  const store::Field tally = in["tally"];
  return {
      .name = in["name"].bytes(),
      .problem = in["problem"].lines(),
      .problem_without_values = in["problem_without_values"].lines(),
      .cases = in["cases"].count(),
      .skipped = in["skipped"].count(),
      .tally = {tally["accepted"].count(), tally["rejected"].count(), tally["crashed"].count(), tally["hung"].count()},
      .runs = in["runs"].count(),
      .duration = in["seconds"].seconds(),
      .families = in["families"].texts(),
      .finding_ids = in["findings"].texts(),
      .replies = read_reply_groups(in["replies"]),
      .mutations = read_mutations(in["mutations"]),
      .lines = read_coverage_count(in["lines"]),
      .edges = read_coverage_count(in["edges"]),
      .is_excused = in["is_excused"].flag()};
}

void write_stale(json::Writer& out, const finding::Acceptance& entry) {
  out.begin_object().member("id", entry.id).member("command", entry.command).member("program", entry.program);
  out.member("title", entry.title).member("reason", entry.reason).member("places", entry.shapes).end();
}

/// What a report says in the same way for one check and for several, so that a script need not know which it has.
void begin_report(json::Writer& out, Reports reports) {
  const bool is_one = reports.size() == 1;
  out.begin_object().member("format", format_name).member("version", format_version).member("jostle", JOSTLE_VERSION);
  out.member("command", is_one ? reports.front().command : "run");
  out.member("seed", is_one ? std::optional(reports.front().seed) : std::nullopt);
  std::uint64_t runs = 0;
  Seconds duration{};
  for (const Report& report : reports) {
    runs += report.runs;
    duration += report.duration;
  }
  store::write_seconds(out.member("status", name_of(status_of(reports))).member("runs", runs), duration);
  for (const auto& [name, member] : finding_lists) {
    out.key(name).begin_array();
    for (const Report& report : reports) {
      for (const finding::Finding& finding : report.*member) store::write_finding(out, finding);
    }
    out.end();
  }
  out.key("stale").begin_array();
  for (const Report& report : reports) {
    for (const finding::Acceptance& entry : report.stale) write_stale(out, entry);
  }
  out.end();
}

void write_check(json::Writer& out, const Report& report) {
  begin_report(out, {&report, 1});
  out.member("programs", store::bytes_as_texts(report.programs))
      .member("campaign", store::unless_empty(report.campaign));
  out.member("shard", std::vector{report.shard.index, report.shard.count}).member("fail_on", name_of(report.fail_on));
  out.member("notes", report.notes).key("fixtures").begin_array();
  for (const finding::FixtureResult& fixture : report.fixtures) write_fixture(out, fixture);
  out.end().end();
}

finding::Shard read_shard(const store::Field& in) {
  const std::vector<store::Field> numbers = in.items();
  if (numbers.size() != 2 || numbers[0].count() == 0 || numbers[0].count() > numbers[1].count())
    in.refuse("a shard, such as [1, 4],");
  return {numbers[0].count(), numbers[1].count()};
}

Report read_check(const store::Field& in) {
  Report report{.command = in["command"].text(),
                .seed = in["seed"].count(),
                .shard = read_shard(in["shard"]),
                .campaign = in["campaign"].text(),
                .programs = in["programs"].byte_strings(),
                .runs = in["runs"].count(),
                .duration = in["seconds"].seconds(),
                .interrupted = in["status"].text() == name_of(finding::Status::interrupted),
                .notes = in["notes"].texts()};
  if (report.command != "probe" && report.command != "fuzz" && !report.is_of_service())
    in["command"].refuse("the command, such as probe or fuzz,");
  if (in["fail_on"].is_present()) report.fail_on = finding::parse_fail_on(in["fail_on"].text());
  for (const store::Field& fixture : in["fixtures"].items()) report.fixtures.push_back(read_fixture(fixture));
  for (const store::Field& entry : in["stale"].items()) report.stale.push_back(store::read_acceptance(entry));
  for (const auto& [name, member] : finding_lists) {
    for (const store::Field& finding : in[name].items()) (report.*member).push_back(store::read_finding(finding));
  }
  finding::sort_commonest_first(report.findings);
  for (finding::Finding& hint : report.hints) hint.is_hint = true;
  for (finding::Finding& finding : report.flaky) finding.is_flaky = true;
  // What is missing reads as empty, which must not turn a damaged report into a pass.
  if (in["status"].text() != name_of(report.status()))
    in["status"].refuse(formatted("the status that its findings and fixtures give, \"{}\",", name_of(report.status())));
  return report;
}

}  // namespace

std::string json_report(Reports reports) {
  json::Writer out;
  if (reports.size() == 1) {
    write_check(out, reports.front());
  } else {
    begin_report(out, reports);
    out.key("checks").begin_array();
    for (const Report& report : reports) write_check(out, report);
    out.end().end();
  }
  return store::fit_for_logs(out.finish());
}

std::vector<Report> read_json_report(std::string text, const std::string& name) {
  const json::Document document = json::parse(std::move(text), name);
  try {
    const store::Field in(document);
    in.expect_format(format_name, format_version);
    std::vector<Report> reports;
    for (const store::Field& check : in["checks"].items()) reports.push_back(read_check(check));
    if (reports.empty()) reports.push_back(read_check(in));
    return reports;
  } catch (const Error& error) {
    fail("{}: cannot be read as a JSON report of jostle: {}", visible(name), error.what());
  }
}

}  // namespace jostle::report
