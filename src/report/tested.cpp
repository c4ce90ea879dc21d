#include "report/tested.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "finding/replies.hpp"
#include "report/quoting.hpp"

namespace jostle::report {
namespace {

constexpr std::size_t most_reply_rows = 9;

std::optional<finding::MutationCount> mutations_in(Reports reports) {
  std::optional<finding::MutationCount> sum;
  for (const finding::Report& report : reports) {
    for (const finding::FixtureResult& fixture : report.fixtures) {
      if (!fixture.mutations) continue;
      const finding::MutationCount known = sum.value_or(finding::MutationCount());
      sum = {known.tried + fixture.mutations->tried, known.possible + fixture.mutations->possible};
    }
  }
  return sum;
}

std::string share_text(finding::MutationCount count) {
  return formatted("{} of {}", count.tried, counted(count.possible, "single mutation"));
}

/// The ending and the first clause of the line, if more follows: "exit 1: does not match the schema: ...".
std::string lead_of(const std::string& text) {
  const std::size_t line = text.find(": ");
  // The program's name or "Error:" says nothing of the check.
  constexpr std::size_t shortest_clause = 20;
  const std::size_t clause = line == std::string::npos ? line : text.find(": ", line + shortest_clause);
  return clause == std::string::npos ? text : text.substr(0, clause) + ": ...";
}

/// Where there are too many groups to show, the small ones that begin alike are one.
std::vector<finding::ReplyGroup> folded(std::vector<finding::ReplyGroup> groups) {
  if (groups.size() <= most_reply_rows) return groups;
  const auto is_small = [&](const finding::ReplyGroup& group) { return 4 * group.count < groups.front().count; };
  std::vector<finding::ReplyGroup> fewer;
  for (const finding::ReplyGroup& group : groups) {
    const auto alike = std::ranges::find_if(fewer, [&](const finding::ReplyGroup& other) {
      return is_small(group) && other.kind == group.kind && other.kind != "crashed" &&
             (is_small(other) || other.text == lead_of(other.text)) && lead_of(other.text) == lead_of(group.text);
    });
    if (alike == fewer.end()) {
      fewer.push_back(group);
    } else {
      alike->count += group.count;
      alike->text = lead_of(group.text);
    }
  }
  std::ranges::stable_sort(fewer, std::greater(), &finding::ReplyGroup::count);
  return fewer;
}

}  // namespace

std::optional<finding::MutationCount> mutations_of(const finding::Report& report) { return mutations_in({&report, 1}); }

std::vector<finding::ReplyGroup> replies_of(const finding::Report& report) {
  if (report.fixtures.size() == 1) return report.fixtures.front().replies;
  std::vector<finding::ReplyGroup> groups;
  for (const finding::FixtureResult& fixture : report.fixtures) {
    for (const finding::ReplyGroup& group : fixture.replies) finding::add_replies(groups, group);
  }
  return groups;
}

std::string mutations_text(const finding::Report& report) {
  const auto count = mutations_of(report);
  if (!count || count->possible == 0) return "";
  const std::uint64_t cases = total_of(report, &finding::FixtureResult::cases);
  return formatted("{} tried{}", share_text(*count),
                   cases > count->tried ? ", and " + counted(cases - count->tried, "other case") : "");
}

std::string reached_text(const finding::Report& report) {
  finding::CoverageCount most;
  std::string_view unit;
  for (const finding::FixtureResult& fixture : report.fixtures) {
    const finding::CoverageCount count = fixture.lines.value_or(fixture.edges.value_or(finding::CoverageCount()));
    if (count.reached <= most.reached) continue;
    most = count;
    unit = fixture.lines ? "line" : "edge";
  }
  if (unit.empty()) return "";
  return formatted("{} reached{}, {} by the fixture alone", counted(most.reached, unit),
                   report.fixtures.size() > 1 ? " from one fixture" : "", most.by_fixture);
}

std::string small_share_text(Reports reports) {
  const auto count = mutations_in(reports);
  if (!count || 2 * count->tried >= count->possible) return "";
  return formatted("only {} {} tried", share_text(*count), count->tried == 1 ? "was" : "were");
}

std::vector<ReplyRow> reply_rows(const finding::Report& report) {
  if (report.command != "fuzz") return {};
  const std::vector<finding::ReplyGroup> groups = folded(replies_of(report));
  const std::size_t shown = groups.size() > most_reply_rows ? most_reply_rows - 1 : groups.size();
  std::vector<ReplyRow> rows;
  for (const finding::ReplyGroup& group : std::span(groups).first(shown)) {
    rows.push_back({group.count, visible(group.kind), visible(excerpt(group.text, 0, 72)),
                    example_text(group.family, group.example)});
  }
  if (shown == groups.size()) return rows;
  ReplyRow& rest =
      rows.emplace_back(ReplyRow{.kind = "other", .text = formatted("in {} more groups", groups.size() - shown)});
  for (const finding::ReplyGroup& group : std::span(groups).subspan(shown)) rest.count += group.count;
  return rows;
}

}  // namespace jostle::report
