#include "report/operations.hpp"

#include <algorithm>
#include <cstdint>

#include "base/format.hpp"
#include "report/overview.hpp"

namespace jostle::report {
namespace {

std::uint64_t count_at(const std::vector<finding::Finding>& findings, const std::string& operation) {
  return static_cast<std::uint64_t>(std::ranges::count_if(findings, [&](const finding::Finding& finding) {
    return finding.operation == operation ||
           std::ranges::count(finding.also_at, operation, &finding::Place::fixture) > 0;
  }));
}

/// Its first line, without the operation's name.
std::string reason_of(const finding::FixtureResult& operation) {
  const std::string& whole =
      operation.problem_without_values.empty() ? operation.problem : operation.problem_without_values;
  const std::string lead = formatted("{}: ", visible(operation.name));
  const std::string reason = whole.substr(whole.starts_with(lead) ? lead.size() : 0);
  return reason.substr(0, reason.find('\n'));
}

OperationRow row_of(const finding::FixtureResult& operation, const finding::Report& report) {
  const Sightings seen = sightings_in(operation, report);
  OperationRow row{
      .name = visible(operation.name),
      .cases = std::to_string(operation.cases),
      .fails = std::ranges::any_of(seen.findings, [&](const auto* finding) { return fails(*finding, report); }),
      .is_tested = operation.problem.empty()};
  if (const finding::Tally& tally = operation.tally; tally.total() > 0)
    row.accepted = formatted("{}%", ((100 * tally.accepted) + (tally.total() / 2)) / tally.total());
  std::vector<std::string> parts;
  if (!seen.findings.empty()) parts.push_back(counted(seen.findings.size(), "finding"));
  if (const std::uint64_t hints = count_at(report.hints, operation.name)) parts.push_back(counted(hints, "hint"));
  if (const std::uint64_t flaky = count_at(report.flaky, operation.name)) parts.push_back(formatted("{} flaky", flaky));
  if (!seen.accepted.empty()) parts.push_back(formatted("{} accepted", seen.accepted.size()));
  if (!row.is_tested)
    parts.push_back(formatted("not tested{}: {}", operation.cases > 0 ? " in full" : "", reason_of(operation)));
  row.result = joined(parts, ", ");
  return row;
}

}  // namespace

std::string OperationRow::sentence() const {
  return formatted("{}: {} {}{}{}{}", name, cases, cases == "1" ? "case" : "cases",
                   accepted.empty() ? "" : formatted(", {} accepted", accepted), result.empty() ? "" : ", ", result);
}

std::vector<OperationRow> operation_rows(const finding::Report& report) {
  std::vector<OperationRow> rows;
  if (!report.is_of_service()) return rows;
  rows.reserve(report.fixtures.size());
  for (const finding::FixtureResult& operation : report.fixtures) rows.push_back(row_of(operation, report));
  return rows;
}

std::string_view unit_of(const finding::Report& report) { return report.is_of_service() ? "operation" : "fixture"; }

}  // namespace jostle::report
