#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/diagnosis/failure_selector.hpp"
#include "engine/diagnosis/failure_splitter.hpp"
#include "engine/diagnosis/hint_candidates.hpp"
#include "engine/diagnosis/late_death.hpp"
#include "engine/diagnosis/vanished.hpp"

namespace jostle::engine {

enum class Exploring : std::uint8_t { goes_on, pauses };

/// Cases are `spoilt` if they may have passed for no good reason, and have to run again, with the one job that there is
/// from then on. That is so if a failure vanished that running in parallel may have caused, as a shared file or port
/// can, and if one case has made the program refuse the later ones.
enum class Cases : std::uint8_t { valid, spoilt };

/// Which failures are kept as flaky when the work ends before they are examined.
enum class Unexamined : std::uint8_t {
  crashes_and_hangs,
  all,
  last_requests,  ///< The server has gone, and any of the requests before that may be the cause.
};

/// Holds one fixture's failures until they can be run alone, and accounts for those that then do not come again.
class Failures {
 public:
  Failures(Session& session, const Fixture& fixture, const std::deque<Origin>& origins);

  /// For what a case showed: a failure of its own, a death before it, or both. It runs nothing, and is for one thread
  /// at a time.
  Exploring add(Failure failure, std::optional<Verdict> death_before);

  /// For a case that showed nothing.
  Exploring after_pass() const { return checks_every_case_ ? Exploring::pauses : Exploring::goes_on; }

  /// For one that showed only a hint. A new one needs its time set aside, and a slow one may leave out the next cases.
  Exploring after_hint(const Verdict& hint) const {
    return hint.outcome == Outcome::slow || hints_.is_new(hint) ? Exploring::pauses : after_pass();
  }

  /// A case may be refused for what the run before it has left behind. The first refusal with each wording is repeated
  /// to see that, and exploring has to pause for it. A long-lived program is asked by check_state() instead.
  bool should_repeat_refusal(const std::string& wording) const;
  void add_refusal(const Sent& sent, const std::string& wording);

  /// See FailureSelector::would_hang() and History::remember().
  bool would_hang(const CaseId& id) const { return selector_.would_hang(id); }
  void remember(const Sent& sent) { history_.remember(sent); }

  /// Whether a case that passed its timeout has been found to end after all.
  bool was_only_slow(const CaseId& id) const { return diagnosis_.was_only_slow(id); }

  /// See HintCandidates.
  void add_hint(const CaseId& id, const Verdict& hint) {
    if (hint.outcome == Outcome::slow) selector_.note_slow(id);
    hints_.add(id, hint);
  }
  Seconds time_for_hints() const { return hints_.time_needed(); }
  void examine_hints() { hints_.examine(); }
  void account_for_hints() { hints_.account_for_rest(); }

  /// Examines the failures that do not wait for the end, as those of a BroadSource do.
  Cases examine_due();
  bool are_waiting() const { return !waiting_.empty(); }

  /// After the last case: waits for deaths, checks the baselines, and examines the rest. If the cases are spoilt, it
  /// has to be called again.
  Cases examine_rest();

  /// For when the work ends early. Returns whether there are failures that may have a cause without a finding.
  bool keep_unexamined(Unexamined kept);

  /// For when the fixture fails for good: keeps what was sent just before as flaky, and returns lines that name it.
  std::string keep_last_runs(const Verdict& failure);

 private:
  void check_state(Job job);
  void check_baselines();
  Cases examine();
  bool comes_again(const CaseId& id, const Verdict& failure);
  bool examine_killer(const CaseId& killer);
  bool is_explained(const Verdict& death) const;
  bool trace(std::span<const Failure> deaths);
  Cases examine_refusal(const Sent& sent, const std::string& wording);
  std::optional<Cases> explain(const Failure& vanished);
  Cases account_for(const Failure& vanished);

  Session* session_;
  const std::deque<Origin>* origins_;
  History history_;
  Diagnosis diagnosis_;
  FailureSelector selector_;
  FailureSplitter splitter_;
  HintCandidates hints_;
  DeathTracer tracer_;
  VanishedFailures vanished_;
  std::vector<Failure> due_;
  std::vector<Failure> waiting_;
  std::vector<Failure> being_split_;
  std::vector<Verdict> explained_deaths_;
  std::map<std::string, std::size_t> repeated_refusals_;  ///< By wording.
  std::vector<std::pair<Sent, std::string>> due_refusals_;
  int idle_traces_ = 0;             ///< Those that showed nothing new.
  bool checks_every_case_ = false;  ///< A case has been seen to spoil the program for the later ones.
};

}  // namespace jostle::engine
