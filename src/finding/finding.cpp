#include "finding/finding.hpp"

#include <algorithm>

namespace jostle::finding {

Status Report::status() const {
  if (interrupted) return Status::interrupted;
  if (!findings.empty()) return Status::failed;
  const auto is_untested = [](const FixtureResult& fixture) { return !fixture.problem.empty(); };
  return fixtures.empty() || std::ranges::any_of(fixtures, is_untested) ? Status::not_tested : Status::passed;
}

}  // namespace jostle::finding
