#pragma once

#include <atomic>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "check/runner.hpp"
#include "jostle/error.hpp"
#include "oracle/judge.hpp"

namespace jostle::check {

/// One fixture cannot be tested with this program. The others may be.
class Untestable : public Error {
 public:
  /// The summary holds no value from the fixture or the program; the evidence may.
  explicit Untestable(const std::string& summary, const std::string& evidence = "")
      : Error(summary + evidence), summary_size_(summary.size()) {}

  std::string summary() const { return {what(), summary_size_}; }

 private:
  std::size_t summary_size_;
};

struct Confirmation {
  Verdict verdict;  ///< Of the first run that reproduced the failure, or else the failure itself.
  unsigned reproduced = 0;
  unsigned attempts = 0;
  bool holds = false;
  bool was_slow = false;  ///< What looked like a hang ended within the full timeout.
};

inline constexpr double full_patience = 1e9;

/// Runs inputs and judges them, and knows how far this program's answers can be trusted.
class Examiner {
 public:
  explicit Examiner(const Settings& settings)
      : settings_(&settings),
        runner_(settings),
        judge_(settings.rules, settings.crashes, settings.max_bytes),
        timings_(settings.programs.size()) {}

  Runner& runner() { return runner_; }
  const Comparison& comparison() const { return judge_.comparison(); }

  /// Runs a fixture twice. Throws Untestable if it fails, or if the results differ.
  Baseline establish(std::string bytes);

  /// Right after establish(): sends the fixture again to a long-lived process. A stream that takes it only once gets a
  /// process for each case, and false is returned. Throws Untestable for any other change.
  bool takes_it_again(const Baseline& baseline);

  /// Throws Untestable if a long-lived program always dies soon after it has answered the fixture itself.
  void expect_survival(const Baseline& baseline);

  /// From now on, each case gets a process of its own, which must survive its answer. Throws as expect_survival().
  void watch_each(const Baseline& baseline);
  bool watches_each() const { return watches_each_; }

  /// Takes back what takes_it_again() and watch_each() did for the last fixture.
  void stop_isolating();

  /// Learns how the program refuses. Throws Untestable if text that is not JSON gives the baseline's result.
  void control(const Baseline& baseline);

  /// Runs a variation of the fixture once, to see whether it could serve as a baseline.
  std::optional<Baseline> try_baseline(std::string bytes);

  /// Returns whether the baseline gives its result at the first try. Throws Untestable if it no longer does at all.
  bool check_baseline(const Baseline& baseline, bool lingers = false);

  /// How a long-lived program failed between two cases, if it did: before the one with this verdict, or after the last
  /// of a slot. Slot 0 waits a little, also for those that follow it.
  std::optional<Verdict> death_before(const Baseline& baseline, const Verdict& verdict) const;
  std::optional<Verdict> await_death(const Baseline& baseline, Slot slot);

  /// One run of a parallel exploration.
  Verdict examine(const Baseline& baseline, const json::Input& input, Expectation expectation, Slot slot);

  /// One run with nothing else running, in a fresh worker. For a flaky program, a failure must come twice.
  Verdict examine_alone(const Baseline& baseline, const json::Input& input, Expectation expectation);

  /// Once the program has hung, runs get a short timeout. This one gets `patience` times that, up to the whole.
  Verdict examine_patiently(const Baseline& baseline, const json::Input& input, Expectation expectation,
                            double patience = full_patience);

  /// Runs the baseline and the input in turns. The failure holds if it comes every time, and the baseline passes.
  /// Without `patient`, only the first run of a hang waits for the whole timeout.
  Confirmation confirm(const Baseline& baseline, const json::Input& input, Expectation expectation,
                       const Verdict& failure, bool patient = true);

  /// From the first flaky failure on, every finding needs many more repeats.
  void distrust() { flaky_ = true; }
  bool is_flaky() const { return flaky_; }
  unsigned repeats() const { return flaky_ ? 16 : 3; }

  /// The noise rules that have matched nothing in any baseline.
  std::vector<std::string> idle_rules() const;

 private:
  struct Timing {
    std::atomic<bool> has_hung = false;
    Seconds usual{};
    Seconds slowest{};
  };

  Verdict run(const Baseline& baseline, const json::Input& input, Expectation expectation, Slot slot, double patience);
  Verdict run_baseline(const Baseline& baseline, bool lingers = false);
  std::optional<Verdict> as_failure(const Baseline& baseline, target::Reply end) const;
  Baseline run_once(std::string bytes);
  Seconds short_timeout(std::size_t program, const Baseline& baseline) const;
  bool learn_slowness(const Baseline& baseline, const Verdict& verdict);
  [[noreturn]] void give_up(std::string_view summary, const Baseline& baseline, std::span<const Verdict> later) const;

  const Settings* settings_;
  Runner runner_;
  Reader judge_;
  bool flaky_ = false;
  bool watches_each_ = false;
  std::vector<Timing> timings_;  ///< For each program.
  std::set<std::string> used_rules_;
};

}  // namespace jostle::check
