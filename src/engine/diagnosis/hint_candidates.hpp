#pragma once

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
  bool is_new(const Verdict& hint) const;

  /// About how long examine() will take.
  Seconds time_needed() const { return time_needed_; }

  void examine();

 private:
  /// The best case at one place.
  struct Candidate {
    CaseId id;
    IdentifiedCause cause;
    std::size_t edits;
    std::vector<std::string> names;  ///< Of all the cases that have shown the hint there.

    auto order() const { return std::tuple(cause.rarity, edits, cause.oddity); }
  };

  struct Group {
    Verdict hint;
    std::vector<Candidate> candidates;
  };

  void examine(Group& group);
  bool is_too_late() const;
  bool is_coincidence(const Case& shown, const Verdict& hint);

  Session* session_;
  Diagnosis* diagnosis_;
  std::vector<Group> groups_;
  Seconds time_needed_{};
};

}  // namespace jostle::engine
