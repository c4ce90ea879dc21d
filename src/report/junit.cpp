#include "report/junit.hpp"

#include <algorithm>
#include <set>

#include "base/format.hpp"
#include "report/markup.hpp"
#include "report/operations.hpp"
#include "report/tested.hpp"
#include "report/text.hpp"
#include "report/title.hpp"

namespace jostle::report {
namespace {

using finding::Finding;

enum class TestResult : std::uint8_t { passed, failure, error, skipped };

struct TestCase {
  std::string name;
  Seconds duration{};
  TestResult result = TestResult::passed;
  std::string type;
  std::string message;
  std::string details;
  std::string output;
};

/// Many readers show only a test case's first failure, so one holds all its findings.
void add_failure(TestCase& test, const Finding& finding, const finding::Report& report) {
  const bool is_first = test.result != TestResult::failure;
  test.result = TestResult::failure;
  if (is_first) test.type = finding.verdict.outcome.name;
  test.message += formatted("{}{} {}", is_first ? "" : "; ", finding.id, title_with_rarity(finding, report));
  test.details += (is_first ? "" : "\n") + finding_text(finding, report, false);
}

TestCase fixture_case(const finding::FixtureResult& fixture, const finding::Report& report,
                      std::set<const Finding*>& shown) {
  TestCase test{.name = fixture.name, .duration = fixture.duration, .output = tally_text(fixture.tally)};
  for (const Finding* finding : sightings_in(fixture, report).findings) {
    if (!fails(*finding, report)) continue;
    add_failure(test, *finding, report);
    shown.insert(finding);
  }
  if (fixture.problem.empty()) return test;
  test.details += fixture.problem;
  if (test.result == TestResult::passed) {
    test.result = fixture.is_excused ? TestResult::skipped : TestResult::error;
    test.type = "not-tested";
    test.message = fixture.problem.substr(0, fixture.problem.find('\n'));
  }
  return test;
}

std::vector<TestCase> cases_of(const finding::Report& report) {
  std::vector<TestCase> tests;
  std::set<const Finding*> shown;
  tests.reserve(report.fixtures.size());
  for (const finding::FixtureResult& fixture : report.fixtures) tests.push_back(fixture_case(fixture, report, shown));
  const std::vector<OperationRow> operations = operation_rows(report);
  for (std::size_t index = 0; index < operations.size(); ++index) tests[index].output = operations[index].sentence();
  const auto skip = [&](std::string name, std::string message, std::string details) {
    tests.push_back({std::move(name), {}, TestResult::skipped, "", std::move(message), std::move(details)});
  };
  const auto add_own_case = [&](const std::string& kind, const Finding& finding) {
    if (fails(finding, report)) {
      add_failure(tests.emplace_back(TestCase{.name = kind + finding.id}), finding, report);
    } else {
      skip(kind + finding.id, title_with_rarity(finding, report), finding_details(finding, report));
    }
  };
  for (const Finding& finding : report.findings) {
    if (!shown.contains(&finding)) add_own_case(fails(finding, report) ? "" : "note ", finding);
  }
  for (const Finding& hint : report.hints) add_own_case("hint ", hint);
  for (const Finding& finding : report.accepted) {
    skip("accepted " + finding.id, formatted("{}: {}", title(finding, report), finding.reason),
         finding_details(finding, report));
  }
  for (const Finding& finding : report.flaky) add_own_case("flaky ", finding);
  for (const finding::Acceptance& entry : report.stale) skip("stale " + entry.id, stale_text(entry), "");
  if (report.interrupted)
    tests.push_back({"the whole run", {}, TestResult::error, "interrupted", "the run was interrupted before its end"});
  return tests;
}

std::string seconds(Seconds duration) { return formatted("{:.3f}", duration.count()); }

std::string count(const std::vector<TestCase>& tests, TestResult result) {
  return std::to_string(std::ranges::count(tests, result, &TestCase::result));
}

void write_case(Markup& out, const TestCase& test, const std::string& suite) {
  out.text("\n    ").open("testcase", {{"classname", suite}, {"name", test.name}, {"time", seconds(test.duration)}});
  if (test.result == TestResult::skipped) {
    out.element("skipped", {{"message", test.message}}, test.details);
  } else if (test.result != TestResult::passed) {
    constexpr Markup::Literal failure = "failure";
    constexpr Markup::Literal error = "error";
    out.element(test.result == TestResult::failure ? failure : error, {{"type", test.type}, {"message", test.message}},
                test.details);
  }
  if (!test.output.empty()) out.element("system-out", test.output);
  out.close();
}

void write_suite(Markup& out, const finding::Report& report, const std::vector<TestCase>& tests) {
  const std::string name = check_title(report);
  out.text("\n  ").open("testsuite", {{"name", name},
                                      {"tests", std::to_string(tests.size())},
                                      {"failures", count(tests, TestResult::failure)},
                                      {"errors", count(tests, TestResult::error)},
                                      {"skipped", count(tests, TestResult::skipped)},
                                      {"time", seconds(report.duration)}});
  out.open("properties").open("property", {{"name", "seed"}, {"value", std::to_string(report.seed)}}).close(2);
  for (const TestCase& test : tests) write_case(out, test, name);
  out.text("\n    ").open("system-out").text(work_text(report));
  if (const std::string mutations = mutations_text(report); !mutations.empty()) out.text("\n").text(mutations);
  if (const std::string reached = reached_text(report); !reached.empty()) out.text("\n").text(reached);
  for (const std::string& note : report.notes) out.text("\nnote: ").text(note);
  out.close().text("\n  ").close();
}

}  // namespace

std::string junit_report(Reports reports) {
  std::vector<std::vector<TestCase>> suites;
  std::vector<TestCase> all;
  Seconds duration{};
  for (const finding::Report& report : reports) {
    for (const TestCase& test : suites.emplace_back(cases_of(report))) all.push_back({.result = test.result});
    duration += report.duration;
  }
  Markup out("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  out.open("testsuites", {{"name", "jostle"},
                          {"tests", std::to_string(all.size())},
                          {"failures", count(all, TestResult::failure)},
                          {"errors", count(all, TestResult::error)},
                          {"time", seconds(duration)}});
  for (std::size_t i = 0; i < reports.size(); ++i) write_suite(out, reports[i], suites[i]);
  return out.text("\n").finish();
}

}  // namespace jostle::report
