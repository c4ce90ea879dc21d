#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "engine/failure_selector.hpp"
#include "engine/failure_splitter.hpp"
#include "engine/late_death.hpp"

namespace jostle::engine {

/// A failure, as it was seen beside other cases.
struct Failure {
  std::uint64_t number;  ///< Of its case, in the order of exploring.
  CaseId id;
  const Origin* origin;
  Verdict verdict;
  bool is_before = false;  ///< The program died before the case, not of it.
};

enum class Exploring : std::uint8_t { goes_on, pauses };

/// Cases are `spoilt` if a failure vanished that running in parallel may have caused. A shared file or port can also
/// make a case pass that should not, so they have to run again, with the one job that there is from then on.
enum class Cases : std::uint8_t { valid, spoilt };

/// Holds one fixture's failures until they can be run alone, and accounts for those that then do not come again.
class Failures {
 public:
  Failures(Session& session, const Fixture& fixture, const std::deque<Origin>& origins);

  /// For what a case showed: a failure of its own, a death before it, or both. It runs nothing, and is for one thread
  /// at a time.
  Exploring add(Failure failure, std::optional<Verdict> death_before);

  /// See FailureSelector::would_hang() and DeathTracer::remember().
  bool would_hang(const CaseId& id) const { return selector_.would_hang(id); }
  void remember(const CaseId& id) { tracer_.remember(id); }

  /// Examines the failures that do not wait for the end, as those of a BroadSource do.
  Cases examine_due();
  bool are_waiting() const { return !waiting_.empty(); }

  /// After the last case: waits for deaths, checks the baselines, and examines the rest. If the cases are spoilt, it
  /// has to be called again.
  Cases examine_rest();

 private:
  Cases examine(std::vector<Failure> failures);
  bool comes_again(const Failure& failure);
  bool examine_killer(const CaseId& killer);
  bool is_explained(const Verdict& death) const;
  bool trace(std::span<const Verdict> deaths);

  Session* session_;
  const std::deque<Origin>* origins_;
  Diagnosis diagnosis_;
  FailureSelector selector_;
  FailureSplitter splitter_;
  DeathTracer tracer_;
  std::vector<Failure> due_;
  std::vector<Failure> waiting_;
  std::vector<Verdict> explained_deaths_;
  int idle_traces_ = 0;  ///< Those that showed nothing new.
};

}  // namespace jostle::engine
