#include "finding/finding.hpp"

#include <algorithm>

namespace jostle::finding {

void Finding::set_evidence(const oracle::Baseline& behaves, oracle::Trial failing, oracle::Verdict result) {
  expectation = failing.expectation;
  baseline = behaves.input.bytes;
  baseline_reply = behaves.reply;
  before = std::move(failing.before);
  input = std::move(failing.input);
  verdict = std::move(result);
}

Status Report::status() const {
  if (interrupted) return Status::interrupted;
  if (!findings.empty()) return Status::failed;
  const auto is_untested = [](const FixtureResult& fixture) { return !fixture.problem.empty(); };
  return fixtures.empty() || std::ranges::any_of(fixtures, is_untested) ? Status::not_tested : Status::passed;
}

}  // namespace jostle::finding
