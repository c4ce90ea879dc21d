#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/diagnosis/diagnosis.hpp"

namespace jostle::engine {

/// Keeps the best few cases for each hint, and has them diagnosed after all else. So a hint never interrupts a stream
/// or server, and one that does not come again is simply dropped.
class HintCandidates {
 public:
  HintCandidates(Session& session, Diagnosis& diagnosis) : session_(&session), diagnosis_(&diagnosis) {}

  /// In the order of the cases. It runs nothing.
  void add(const CaseId& id, const Verdict& hint);

  /// Threads may call it at once.
  bool is_new(const Verdict& hint) const { return !is_full() && !has_group(hint); }

  /// About how long examine() will take.
  Seconds time_needed() const { return time_needed_; }

  void examine();

  /// At the very end: notes the hints for which there was no time or room. Throws Untestable instead if one of them
  /// would have been the first to fail the run.
  void account_for_rest();

 private:
  /// The best case at one place.
  struct Candidate {
    CaseId id;
    IdentifiedCause cause;
    std::size_t edits;
    std::string detail;              ///< As exploring saw it.
    std::vector<std::string> names;  ///< Of all the cases that have shown the hint there.

    auto order() const { return std::tuple(cause.rarity, edits, cause.oddity); }
  };

  /// The places at which a hint is accepted are a group of their own, so that they use up no limit of the others.
  struct Group {
    Verdict hint;
    bool is_accepted;
    std::vector<Candidate> candidates;
  };

  std::ptrdiff_t open_groups() const;  ///< Those that are not accepted.
  bool is_full() const;
  bool has_group(const Verdict& hint) const;
  void examine(Group& group);
  Finding* diagnose(const Candidate& candidate, const Case& shown, Outcome outcome);
  bool is_too_late() const;
  bool is_coincidence(const Case& shown, const Verdict& hint);

  Session* session_;
  Diagnosis* diagnosis_;
  std::vector<Group> groups_;
  Seconds time_needed_{};
  bool has_dropped_ = false;
};

}  // namespace jostle::engine
