#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "base/words.hpp"
#include "check/examiner.hpp"
#include "check/fixture.hpp"
#include "finding/ledger.hpp"

namespace jostle::check {

/// What the cases of one fixture are made from and compared with.
struct Footing {
  std::optional<json::Document> minified;  ///< For a program that cannot take a line break.
  const Fixture* fixture;
  Baseline baseline;
  bool agreement;  ///< There are several programs, and they agree on the fixture as it is.

  const json::Document& document() const { return minified ? *minified : fixture->document(); }
};

/// One run of `probe` or `fuzz` over all its fixtures: what they share, and what ends up in the report.
class Campaign {
 public:
  /// `particulars` are whatever else decides the cases, so that the reports of different campaigns can be told apart.
  Campaign(std::string command, const Settings& settings, std::string_view particulars = "");

  const Settings& settings() const { return *settings_; }
  Examiner& examiner() { return examiner_; }
  Ledger& ledger() { return ledger_; }

  /// Calls `test` for each fixture that loads. One that is broken or Untestable is named, and stops no other.
  /// An interruption gives a partial report. Call it once.
  Report run(std::span<const FixtureSource> fixtures, const std::function<void(const Fixture&)>& test);

  /// The fixture that is being tested, and the runs that it has taken so far.
  FixtureResult& current() { return report_.fixtures.back(); }
  std::size_t current_number() const { return report_.fixtures.size() - 1; }
  std::uint64_t current_runs() { return examiner_.runner().runs() - runs_before_; }
  /// Those of them that --minimize took, which have a bound of their own.
  std::uint64_t& minimizing_runs() { return minimizing_runs_; }

  /// Runs the baseline and the control. If the programs disagree on the fixture, that is a finding. Throws Untestable.
  /// `like_baseline` says that every case has to give the baseline's result, which rules out a program with state.
  Footing begin(const Fixture& fixture, bool like_baseline);

  /// The next `runs` runs should take the current fixture to `done`, from 0 to 1.
  void expect(std::string_view activity, std::uint64_t runs, double done);

  /// Cases are numbered through all fixtures. Returns whether this shard has the case, within --max-cases.
  bool admits(std::uint64_t case_number) const;
  /// Whether this part of --max-time has passed.
  bool is_out_of_time(double part = 1) const;

  /// Confirms a failure under the finding's expectation. If it holds, the finding gets the evidence; if it is flaky,
  /// the report says so. For `patient`, see Examiner::confirm().
  bool confirm(Finding& finding, const Baseline& baseline, json::Input input, const Verdict& failure, bool patient);

  /// Enters a confirmed finding in the ledger, as one that shows in the current fixture.
  Finding& record(Finding finding);

  /// A failure that did not come again. It is blamed on nothing.
  void record_flaky(Verdict verdict, unsigned reproduced, unsigned attempts);

  /// The same for a long-lived program that died between two cases.
  void record_untraced(Verdict death);

  /// For when a failure has vanished as soon as it ran alone.
  void use_one_job();

  void note(std::string_view text) { add_once(report_.notes, text); }

 private:
  void test_one(const FixtureSource& source, const std::function<void(const Fixture&)>& test);
  void identify(std::span<const FixtureSource> untried);
  bool programs_agree(const Fixture& fixture, const Baseline& baseline);
  void confirm_again();
  void add_notes();

  const Settings* settings_;
  Examiner examiner_;
  Ledger ledger_;
  Report report_;
  std::size_t fixture_count_ = 0;
  std::uint64_t identity_;
  std::uint64_t runs_before_ = 0;
  std::uint64_t minimizing_runs_ = 0;
  bool left_parallel_ = false;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace jostle::check
