#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/runner.hpp"
#include "engine/untestable.hpp"
#include "jostle/error.hpp"

namespace jostle::engine {

/// A baseline that has held no longer does at all.
class BaselineLost : public Untestable {
 public:
  BaselineLost(const Untestable& problem, Verdict failure)
      : Untestable(problem), failure_(std::make_shared<const Verdict>(std::move(failure))) {}

  const Verdict& failure() const { return *failure_; }

 private:
  std::shared_ptr<const Verdict> failure_;  ///< Copying an exception must not throw.
};

/// Takes baselines, and finds out whether they hold. Where one does not, it throws Untestable and says why.
class Baselines {
 public:
  Baselines(const Settings& settings, Workers& workers, Runner& runner, oracle::Reader& reader)
      : settings_(&settings), workers_(&workers), runner_(&runner), reader_(&reader) {}

  /// One run, in a fresh process unless a server can be reused. The reply may be a failure.
  Baseline run_first(std::string bytes, Expectation again = {}, Seconds most_time = Seconds::max());

  /// Whether that run is plainly a success: no redirect, and with an output that can be compared.
  bool is_usable(const Baseline& run) const {
    return !run.reply.is_redirect() && (!problem_of(run) || is_unasked_text(run));
  }

  /// Runs the text once, to be held to what `like` is. Returns nothing if the program fails on it, or its output cannot
  /// be compared; `failure` then gets the reply.
  std::optional<Baseline> try_establish(std::string bytes, const Baseline& like, target::Reply* failure = nullptr,
                                        Seconds most_time = Seconds::max());

  /// The same, but it throws then, and also if a second run is refused, or `is_compared` and gives another result.
  /// The first one decides whether the program prints text, where the rules leave that open.
  Baseline establish(std::string bytes, bool is_compared);

  /// Right after establish(): sends the text to the same long-lived process again. Returns false for a stream that
  /// takes it only once, and throws for any other change. It fills in `warm_time`.
  bool is_taken_again(Baseline& baseline);

  /// Learns how the program refuses text that is not JSON. Throws if that gives the baseline's result.
  void run_control(const Baseline& baseline);

  /// Whether the baseline gives its result at the first try. Throws BaselineLost if it no longer does at all.
  bool holds(const Baseline& baseline, bool survival);

  /// Throws if a long-lived program always dies soon after it has answered the baseline itself.
  void expect_survival(const Baseline& baseline);

  /// The rules of comparison that have matched nothing in the output for any fixture.
  std::vector<std::string> idle_rules() const;

 private:
  std::optional<Untestable> problem_of(const Baseline& baseline) const;
  bool is_unasked_text(const Baseline& baseline) const;
  bool ignores_input(const Baseline& baseline, const target::Reply& to_malformed_text);
  Verdict run_again(const Baseline& baseline, bool survival);
  Untestable unsteady(std::string_view summary, const Baseline& baseline, std::span<const Verdict> later) const;

  const Settings* settings_;
  Workers* workers_;
  Runner* runner_;
  oracle::Reader* reader_;
  std::set<std::string> used_rules_;
  std::optional<std::string> second_output_;  ///< For the baseline that was established last.
};

}  // namespace jostle::engine
