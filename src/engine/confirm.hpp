#pragma once

#include <vector>

#include "engine/baseline.hpp"
#include "finding/ledger.hpp"

namespace jostle::engine {

/// Repeats failures, and knows how far this program's answers can be trusted.
class Confirmer {
 public:
  Confirmer(Runner& runner, Baselines& baselines, const finding::Ledger& ledger)
      : runner_(&runner), baselines_(&baselines), ledger_(&ledger) {}

  /// From the first failure that does not come again, every finding needs many more repeats.
  bool is_flaky() const { return is_flaky_; }
  unsigned repeats() const { return is_flaky_ ? 16 : 3; }

  /// One run alone. For a flaky program, a failure must come twice.
  Verdict reproduce(const Baseline& baseline, const Trial& trial);

  /// Whether a text that the program has taken once gives that result again, and if asked, the other programs' too.
  bool is_steady(const Baseline& baseline, bool agreement) {
    return !reproduce(baseline, {baseline.input, Expectation{.same_result = true, .agreement = agreement}}).failed();
  }

  /// Returns whether the baseline gives its result at the first try. Throws Untestable if it no longer does at all.
  bool check_baseline(const Baseline& baseline, bool survival = false);

  /// Runs the baseline and the trial in turns. The failure holds if it comes every time, and the baseline passes. Then
  /// the finding gets the evidence; otherwise the failure is recorded as flaky, unless it was only slow.
  /// Without `is_patient`, only the first run of a hang waits for the whole timeout.
  bool confirm(Finding& finding, const Baseline& baseline, Trial trial, const Verdict& failure, bool is_patient);

  /// A failure that did not come again. It is blamed on nothing.
  void record_flaky(Verdict verdict, unsigned reproduced = 1, unsigned attempts = 2);
  const std::vector<Finding>& flaky() const { return flaky_; }

 private:
  struct Repeats {
    Verdict verdict;  ///< Of the first run that reproduced the failure, or else the failure itself.
    unsigned reproduced = 0;
    unsigned attempts = 0;
    bool holds = false;
    bool was_slow = false;  ///< What looked like a hang ended within the full timeout.
  };
  Repeats repeat(const Baseline& baseline, const Trial& trial, const Verdict& failure, bool is_patient);

  Runner* runner_;
  Baselines* baselines_;
  const finding::Ledger* ledger_;
  bool is_flaky_ = false;
  std::vector<Finding> flaky_;
};

}  // namespace jostle::engine
