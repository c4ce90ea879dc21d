#include "finding/finding.hpp"

#include <algorithm>
#include "base/format.hpp"
#include "base/text.hpp"

namespace jostle::finding {

void Finding::set_evidence(const oracle::Baseline& behaves, oracle::Trial failing, oracle::Verdict result) {
  expectation = failing.expectation;
  baseline = behaves.input.bytes;
  baseline_reply = behaves.reply;
  baseline_warm_time = behaves.warm_time;
  before = std::move(failing.before);
  input = std::move(failing.input);
  verdict = std::move(result);
}

std::string_view name_of(FailOn level) { return level == FailOn::hint ? "hint" : name_of(static_cast<Rarity>(level)); }

FailOn parse_fail_on(std::string_view name) {
  if (name == name_of(FailOn::hint)) return FailOn::hint;
  const std::optional<Rarity> rarity = rarity_named(name);
  if (!rarity) fail("expected everyday, unusual, extreme or hint, not '{}'", visible(name));
  return static_cast<FailOn>(*rarity);
}

bool fails_at(FailOn level, const Finding& finding) {
  return !finding.is_hint && static_cast<FailOn>(finding.rarity.value_or(Rarity::everyday)) <= level;
}

Status Report::status() const {
  if (interrupted) return Status::interrupted;
  const auto fails = [this](const Finding& finding) { return fails_at(fail_on, finding); };
  if (std::ranges::any_of(findings, fails) || (fail_on == FailOn::hint && !flaky.empty())) return Status::failed;
  const auto is_untested = [](const FixtureResult& fixture) { return !fixture.problem.empty() && !fixture.is_excused; };
  return fixtures.empty() || std::ranges::any_of(fixtures, is_untested) ? Status::not_tested : Status::passed;
}

}  // namespace jostle::finding
