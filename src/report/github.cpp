#include "report/github.hpp"

#include "base/format.hpp"
#include "base/words.hpp"
#include "report/operations.hpp"
#include "report/tested.hpp"
#include "report/text.hpp"
#include "report/title.hpp"

namespace jostle::report {
namespace {

/// The text is safe to print already, so a line feed is the only control in it.
std::string data(std::string_view text) { return replaced(replaced(std::string(text), "%", "%25"), "\n", "%0A"); }

std::string property(std::string_view text) { return replaced(replaced(data(visible(text)), ":", "%3A"), ",", "%2C"); }

std::string annotation(std::string_view level, std::string_view heading, std::string_view message,
                       const std::vector<Location>& locations = {}) {
  std::string place;
  if (!locations.empty()) {
    const auto& [path, position] = locations.front();
    place = formatted("file={},line={},col={},", property(path), position.line, position.column);
  }
  return formatted("::{} {}title={}::{}\n", level, place, property(formatted("jostle {}", heading)), data(message));
}

std::string finding_annotation(const finding::Finding& finding, const finding::Report& report,
                               const std::string& root) {
  const std::string_view level = finding.is_hint ? "notice" : "warning";
  return annotation(
      fails(finding, report) ? "error" : level,
      formatted("{}{}: {}", finding.is_hint ? "hint " : "", finding.id, title_with_rarity(finding, report)),
      formatted("{}\n{}", check_title(report), finding_details(finding, report)), locations_of(finding, root));
}

std::string other_annotations(const finding::Report& report) {
  std::string text;
  if (const std::string share = small_share_text({&report, 1}); !share.empty() && failing_findings(report) == 0)
    text += annotation("notice", "tried few mutations", formatted("{}: {}", check_title(report), share));
  for (const finding::FixtureResult& fixture : report.fixtures) {
    if (!fixture.problem.empty())
      text += annotation(fixture.is_excused ? "warning" : "error", "could not test", fixture.problem);
  }
  std::vector<std::string> operations;
  for (const OperationRow& row : operation_rows(report)) operations.push_back(row.sentence());
  if (!operations.empty()) text += annotation("notice", check_title(report), joined(operations, "\n"));
  for (const finding::Finding& finding : report.flaky)
    text += annotation(fails(finding, report) ? "error" : "warning", "flaky: " + title(finding, report),
                       finding_details(finding, report));
  for (const finding::Acceptance& entry : report.stale) text += annotation("warning", "stale entry", stale_text(entry));
  return text;
}

}  // namespace

std::string github_annotations(Reports reports, const std::string& root) {
  // GitHub shows only a step's first ten errors, so the findings of all checks come first.
  std::string findings;
  std::string rest;
  for (const finding::Report& report : reports) {
    for (const auto* list : {&report.findings, &report.hints}) {
      for (const finding::Finding& finding : *list) {
        (fails(finding, report) ? findings : rest) += finding_annotation(finding, report, root);
      }
    }
    rest += other_annotations(report);
  }
  return findings + rest;
}

}  // namespace jostle::report
