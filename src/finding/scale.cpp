#include "finding/scale.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

namespace jostle::finding {
namespace {

bool breaks_no_rule(const Finding& finding) {
  const oracle::Hint hint = hint_of(finding.verdict.outcome);
  return finding.is_hint || (hint != oracle::Hint::none && hint == finding.expectation.hint);
}

}  // namespace

void sort_commonest_first(std::vector<Finding>& findings) {
  std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
    // A program that is laxer than its schema is so in many rules, which must not push a crash out of sight.
    return std::tuple(finding.rarity.value_or(Rarity::everyday), !finding.verdict.schema_rule.empty(),
                      traits_of(finding.verdict.outcome).rank);
  });
}

void set_fail_on(Report& report, FailOn level) {
  report.fail_on = level;
  std::vector<Finding> all = std::exchange(report.findings, {});
  std::ranges::move(report.hints, std::back_inserter(all));
  report.hints.clear();
  sort_commonest_first(all);
  for (Finding& finding : all) {
    finding.is_hint = level != FailOn::hint && breaks_no_rule(finding);
    (finding.is_hint ? report.hints : report.findings).push_back(std::move(finding));
  }
}

}  // namespace jostle::finding
