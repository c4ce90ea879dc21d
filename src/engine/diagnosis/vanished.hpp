#pragma once

#include <vector>

#include "engine/diagnosis/diagnosis.hpp"
#include "engine/diagnosis/history.hpp"
#include "engine/diagnosis/sequence.hpp"

namespace jostle::engine {

/// A failure, as it was seen beside other cases.
struct Failure {
  Sent sent;
  const Origin* origin;
  Verdict verdict;
  bool is_before = false;  ///< The program died before the case, not of it.
};

/// Looks for the cause of a failure that did not come again by itself: earlier messages, or a crash that its input
/// gives only some of the time.
class VanishedFailures {
 public:
  /// Examines a case as any that failed, and returns whether it does again.
  using Examine = std::function<bool(const CaseId& id, const Verdict& failure)>;

  /// The origin is the fixture's. All must outlive it.
  VanishedFailures(Session& session, const Fixture& fixture, const Origin& origin, Diagnosis& diagnosis,
                   const History& history)
      : session_(&session), fixture_(&fixture), origin_(&origin), diagnosis_(&diagnosis), history_(&history) {}

  /// Returns whether the failure belongs to a finding now. Throws Untestable if it shows that the program keeps state.
  bool explain(const Failure& failure, const Examine& examine);

  /// Whether a finding that is not accepted has a sequence for it.
  bool is_explained(const Verdict& failure) const { return is_among(explained_, failure); }

  /// What was sent when it was seen. For a death, that has the last few messages before.
  Trial trial_of(const Failure& failure) const;

 private:
  void look_for_commoner_sequence(const Failure& failure);
  bool crashes_by_itself(const Sent& sent);
  bool explain_by_case(const CaseId& id, const Verdict& failure, const Examine& examine);
  Finding* record_sequence(const SequenceSearch& search, const Messages& messages, const Verdict& failure);
  Finding* record_repeated_fixture(Trial trial, const Verdict& failure);

  Session* session_;
  const Fixture* fixture_;
  const Origin* origin_;
  Diagnosis* diagnosis_;
  const History* history_;
  std::vector<Verdict> explained_;
  std::vector<const Finding*> sequences_;  ///< The findings that explain those.
  std::vector<Verdict> excused_;   ///< Those whose sequence the user has accepted, and refusals that follow a crash.
  std::vector<Verdict> searched_;  ///< Once for each search.
};

}  // namespace jostle::engine
