#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "engine/broad.hpp"
#include "engine/late_death.hpp"
#include "engine/narrow.hpp"

namespace jostle::engine {

/// A failure, as it was seen beside other cases.
struct Failure {
  std::uint64_t number;  ///< Of its case, in the order of exploring.
  CaseId id;
  const Origin* origin;
  Verdict verdict;
  bool is_before = false;  ///< The program died before the case, not of it.
};

/// Holds one fixture's failures until they can be run alone, and accounts for those that then do not come again.
class Failures {
 public:
  Failures(Session& session, const Fixture& fixture, const std::deque<Origin>& origins, bool has_broad_cases);

  /// Takes what a case showed: a failure of its own, a death before it, or both. Returns whether exploring can go on.
  /// It runs nothing, and is for one thread at a time.
  bool add(Failure failure, std::optional<Verdict> death_before);

  /// See NarrowFailures::would_hang() and DeathTracer::remember().
  bool would_hang(const CaseId& id) const { return narrow_.would_hang(id); }
  void remember(const CaseId& id) { tracer_.remember(id); }

  /// Takes up the failures that do not wait for the end. Returns false if one vanished that running in parallel may
  /// have caused: there is one job from then on, and the cases have to run again.
  bool take_up_due();

  /// After the last case: waits for deaths, checks the baselines, and takes up the rest. Returns as take_up_due().
  bool conclude();

 private:
  bool take_up(std::vector<Failure> failures);
  bool comes_again(const Failure& failure);
  bool blame(const CaseId& killer);
  bool explain_deaths(std::span<const Verdict> deaths);
  bool explain_vanished(const Verdict& verdict);

  Session* session_;
  const std::deque<Origin>* origins_;
  bool has_broad_cases_;
  Diagnosis diagnosis_;
  NarrowFailures narrow_;
  BroadFailures broad_;
  DeathTracer tracer_;
  std::vector<Failure> due_;
  std::vector<Failure> waiting_;
  std::vector<Verdict> explained_deaths_;
  int idle_traces_ = 0;  ///< Those that showed nothing new.
};

}  // namespace jostle::engine
