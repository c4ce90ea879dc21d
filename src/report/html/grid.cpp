#include "report/html/grid.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/format.hpp"
#include "base/words.hpp"
#include "report/html/card.hpp"
#include "report/overview.hpp"
#include "report/title.hpp"

namespace jostle::report::html {
namespace {

using finding::Finding;
using finding::FixtureResult;

constexpr std::size_t most_single_rows = 12;
constexpr std::size_t most_columns = 8;
constexpr std::size_t names_in_summary = 2;

/// Several families share one if they are many and have no finding, as the mutations of `fuzz` are.
struct Column {
  std::string heading;
  std::vector<std::string> families;
};

struct Group {
  std::vector<const FixtureResult*> fixtures;
  std::vector<const Finding*> findings;  ///< The new ones first.
  std::vector<bool> tried;               ///< For each column.
  bool is_tested = true;
  bool fails = false;
};

std::vector<Column> columns_of(const finding::Report& report) {
  std::vector<std::string> blamed;
  std::set<std::string> failing;
  for (const auto* list : {&report.findings, &report.accepted}) {
    for (const Finding& finding : *list) {
      add_once(blamed, finding.family);
      failing.insert(finding.spellings.begin(), finding.spellings.end());
    }
  }
  std::vector<std::string> families;
  for (const FixtureResult& fixture : report.fixtures) {
    for (const std::string& family : fixture.families) add_once(families, family);
  }
  for (const std::string& family : blamed) add_once(families, family);
  std::vector<Column> columns;
  Column rest;
  for (const std::string& family : families) {
    const bool is_blamed = std::ranges::count(blamed, family) > 0;
    // A mutagen that only reaches another's finding has no cell to show, but must not count as clean.
    if (!is_blamed && report.command == "fuzz" && failing.contains(family)) continue;
    if (is_blamed || families.size() <= most_columns) {
      columns.push_back({family.empty() ? "as it is" : family, {family}});
    } else {
      rest.families.push_back(family);
    }
  }
  rest.heading = counted(rest.families.size(), blamed.empty() ? "kind" : "other kind");
  if (!rest.families.empty() || columns.empty()) columns.push_back(rest.families.empty() ? Column{"cases"} : rest);
  return columns;
}

Group group_of(const FixtureResult& fixture, const std::vector<Column>& columns, const finding::Report& report) {
  const Sightings seen = sightings_in(fixture, report);
  const auto is_failure = [&](const Finding* finding) { return fails(*finding, report); };
  Group group{{&fixture}, seen.findings, {}, fixture.problem.empty(), std::ranges::any_of(seen.findings, is_failure)};
  group.findings.insert(group.findings.end(), seen.accepted.begin(), seen.accepted.end());
  // A real serializer's spelling is of every family at once, so it names none.
  const bool is_mixed = fixture.families.empty() && fixture.cases > 0;
  for (const Column& column : columns) {
    const bool has_family = std::ranges::find_first_of(fixture.families, column.families) != fixture.families.end();
    group.tried.push_back(group.is_tested && (has_family || is_mixed));
  }
  return group;
}

std::vector<Group> groups_of(const std::vector<Column>& columns, const finding::Report& report) {
  std::vector<Group> groups;
  std::map<std::tuple<std::vector<const Finding*>, std::vector<bool>, bool>, std::size_t> known;
  for (const FixtureResult& fixture : report.fixtures) {
    Group group = group_of(fixture, columns, report);
    const auto [place, is_new] = known.try_emplace({group.findings, group.tried, group.is_tested}, groups.size());
    if (is_new || report.fixtures.size() <= most_single_rows) {
      groups.push_back(std::move(group));
    } else {
      groups[place->second].fixtures.push_back(&fixture);
    }
  }
  std::ranges::sort(groups, {}, [](const Group& group) {
    const auto worst = group.fails ? group.findings.front()->verdict.outcome : oracle::Outcome::passed;
    return std::tuple(traits_of(worst).rank, group.is_tested, -std::ssize(group.findings), group.fixtures.front());
  });
  return groups;
}

std::string_view tone_of_group(const Group& group, const finding::Report& report) {
  if (!group.fails && !group.is_tested) return "untested";
  return group.findings.empty() ? "clean" : tone_of(*group.findings.front(), report);
}

/// A square for each fixture, which shows at a glance how far the findings reach.
void write_mosaic(Markup& out, const std::vector<Group>& groups, const finding::Report& report) {
  out.open("div", {{"class", "mosaic"}, {"aria-hidden", "true"}});
  for (const Group& group : groups) {
    for (const FixtureResult* fixture : group.fixtures)
      out.element("i", {{"class", tone_of_group(group, report)}, {"title", fixture->name}}, "");
  }
  out.close();
}

void write_names(Markup& out, const Group& group) {
  out.open("th", {{"scope", "row"}});
  if (group.fixtures.size() == 1) {
    out.element("code", group.fixtures.front()->name).close();
    return;
  }
  out.open("details").open("summary").element("b", counted(group.fixtures.size(), "fixture")).text(" ").open("small");
  for (const FixtureResult* fixture : std::span(group.fixtures).first(names_in_summary))
    out.text(fixture == group.fixtures.front() ? "" : ", ").text(fixture->name);
  out.text(group.fixtures.size() > names_in_summary ? ", …" : "").close(2).open("ul");
  for (const FixtureResult* fixture : group.fixtures) out.open("li").element("code", fixture->name).close();
  out.close(3);
}

void write_cell(Markup& out, const Group& group, const Column& column, bool was_tried, const finding::Report& report) {
  out.open("td");
  bool is_empty = true;
  for (const Finding* finding : group.findings) {
    if (std::ranges::count(column.families, finding->family) == 0) continue;
    is_empty = false;
    const std::string_view tone = tone_of(*finding, report);
    out.element("a",
                {{"class", formatted("cell {}", tone)},
                 {"href", "#" + anchor_of(*finding, report)},
                 {"title", title(*finding, report)}},
                tone == "accepted" ? tone : finding->verdict.outcome.name);
  }
  if (is_empty && was_tried) out.element("span", {{"class", "cell clean"}, {"title", "no finding"}}, "✓");
  if (is_empty && !was_tried) out.element("span", {{"class", "cell"}, {"title", "not tried"}}, "–");
  out.close();
}

void write_group(Markup& out, const Group& group, const std::vector<Column>& columns, const finding::Report& report) {
  write_names(out.open("tr"), group);
  if (group.is_tested || !group.findings.empty()) {
    for (std::size_t i = 0; i < columns.size(); ++i) write_cell(out, group, columns[i], group.tried[i], report);
  } else {
    out.open("td", {{"colspan", std::to_string(columns.size())}});
    out.element("span", {{"class", "cell untested"}}, "not tested").close();
  }
  std::uint64_t runs = 0;
  for (const FixtureResult* fixture : group.fixtures) runs += fixture->runs;
  out.element("td", {{"class", "count"}}, std::to_string(runs)).close().text("\n");
}

}  // namespace

void write_grid(Markup& out, const finding::Report& report) {
  const std::vector<Column> columns = columns_of(report);
  const std::vector<Group> groups = groups_of(columns, report);
  out.open("div", {{"class", "panel"}});
  if (report.fixtures.size() > most_single_rows) write_mosaic(out, groups, report);
  out.open("div", {{"class", "scroll"}}).open("table", {{"class", "grid"}}).open("thead").open("tr");
  out.element("th", "fixture");
  for (const Column& column : columns) out.element("th", {{"title", joined(column.families, ", ")}}, column.heading);
  out.element("th", {{"class", "count"}}, "runs").close(2).open("tbody");
  for (const Group& group : groups) write_group(out, group, columns, report);
  out.close(4);
}

}  // namespace jostle::report::html
