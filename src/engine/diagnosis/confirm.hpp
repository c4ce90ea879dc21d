#pragma once

#include <functional>
#include <vector>

#include "base/random.hpp"
#include "engine/baseline.hpp"
#include "engine/diagnosis/flaky.hpp"

namespace jostle::engine {

/// Repeats failures, and knows how far this program's answers can be trusted.
class Confirmer {
 public:
  Confirmer(Runner& runner, Baselines& baselines, FlakyList& flaky, const Deadline& deadline, std::uint64_t seed);

  /// From the first failure that does not come again, every finding needs many more repeats.
  bool is_flaky() const { return is_flaky_; }

  bool needs_many_runs() const { return is_flaky_ || tries_ > 1; }

  /// Whether some input is known to give this crash only some of the time, and the baseline never.
  bool is_intermittent(const Verdict& failure) const { return is_among(intermittent_, failure); }

  /// Whether the baseline has been seen to fail so, now and then.
  bool is_random(const Verdict& failure) const { return is_among(random_, failure); }

  /// One run alone. For a flaky program a failure must come twice, and an intermittent crash gets many tries.
  Verdict reproduce(const Baseline& baseline, const Trial& trial);

  /// Whether a text that the program has taken once gives that result again, and if asked, the other programs' too.
  bool is_steady(const Baseline& baseline, bool agreement);

  /// Returns whether the baseline gives its result at the first try. Throws Untestable if it no longer does at all.
  bool check_baseline(const Baseline& baseline, bool survival = false);

  /// For a failure that did not come again: repeats the trial and the baseline, to learn whether it is intermittent or
  /// random. Returns true if it is news that it is intermittent. After a few times in vain, it runs nothing.
  bool learn_rate(const Baseline& baseline, const Trial& trial, const Verdict& failure);

  enum class Result : std::uint8_t {
    holds,         ///< The finding has got the evidence.
    vanished,      ///< It is recorded as flaky, unless it was only slow, or a hint.
    intermittent,  ///< That is news. It can be shrunk better now, and has to be confirmed again.
  };

  /// Runs the baseline and the trial in turns; see docs/confirming.md. Only evidence needs a fresh server, and the
  /// whole timeout for more than the first run of a hang.
  Result confirm(Finding& finding, const Baseline& baseline, Trial trial, const Verdict& failure, bool is_evidence);

  /// The same for a finding that is not going to be shrunk any further, with its own trial. Returns whether it holds.
  bool confirm_as_it_is(Finding& finding, const Baseline& baseline, const Verdict& failure);

  /// Whether confirm() would now ask more of it than it has shown.
  bool needs_more_repeats(const Finding& finding) const;

  /// Three repeats rule out chance only for a program that has run often enough without a crash. This sees to that.
  void rule_out_chance(const Baseline& baseline);

  /// A failure that did not come again, with nothing else running. It is blamed on nothing.
  /// The counts grow by the runs in which learn_rate() has looked for it in vain.
  void record_flaky(const Baseline& baseline, Trial trial, Verdict verdict, unsigned reproduced = 1,
                    unsigned attempts = 2);

 private:
  struct Repeats {
    Verdict verdict;  ///< Of the first run that reproduced the failure, or else the failure itself.
    unsigned reproduced = 0;
    unsigned attempts = 0;
    bool has_passed = false;
    bool holds = false;
    bool was_slow = false;  ///< What looked like a hang ended within the full timeout.

    /// Returns whether it is the same failure.
    bool add(const Verdict& repeat);
  };

  Verdict run_alone(const Baseline& baseline, const Trial& trial);
  void repeat_in_turns(const Baseline& baseline, const Trial& trial, unsigned repeats, bool is_patient,
                       Repeats& result);
  void clear_after_failure(const Baseline& baseline);
  void learn_that_baseline_fails(const Baseline& baseline, const Verdict& failure, bool survival);
  void repeat_at_random(const Baseline& baseline, const Trial& trial, double odds_needed, Repeats& result);

  Runner* runner_;
  Baselines* baselines_;
  FlakyList* flaky_;
  const Deadline* deadline_;
  Random coin_;
  bool is_flaky_ = false;
  std::vector<Verdict> intermittent_;
  std::vector<Verdict> random_;
  std::vector<Verdict> sought_in_vain_;  ///< Once for each time.
  unsigned unreported_failures_ = 0;     ///< Of the case in the last such search,
  unsigned unreported_runs_ = 0;         ///< until record_flaky() counts them.
  std::vector<Verdict> seen_fresh_;      ///< On a server that had just started.
  unsigned tries_ = 1;                   ///< That the rarest intermittent crash needs to show.
};

}  // namespace jostle::engine
