#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <utility>

#include "engine/diagnosis/verdict_cache.hpp"
#include "engine/fixture.hpp"
#include "engine/session.hpp"
#include "engine/source.hpp"

namespace jostle::engine {

/// A failure's cause, in the terms of this program and fixture.
struct IdentifiedCause : Cause {
  std::string id;     ///< Of the finding that it belongs to.
  std::string shape;  ///< Of its site. Empty if it has none.
};

struct DiagnosisResult {
  Case shrunk;
  Verdict verdict;
  Finding* finding = nullptr;  ///< Null if the failure did not hold, or the budget was cut short.
  bool is_recorded = false;    ///< Otherwise the finding had nothing to gain from it.
};

/// From a case that fails by itself to a finding: shrinks it, names its cause, confirms it and records it.
class Diagnosis {
 public:
  Diagnosis(Session& session, const Fixture& fixture) : session_(&session), fixture_(&fixture) {}

  DiagnosisResult diagnose(Case failing, Verdict verdict, VerdictCache& verdicts, shrink::Budget budget);

  IdentifiedCause identify(const Case& failing, const Verdict& verdict) const;

  /// The finding to which a failure at this shape belongs, if it exists: the accepted one, or the other.
  Finding* known(const IdentifiedCause& cause) const;

  /// The finding that has been confirmed at this very site, if any.
  Finding* located(const IdentifiedCause& cause) const;
  std::size_t places() const { return located_.size(); }

  /// Whether a shrunk case would be a new finding, better evidence for a known one, or one more of its places.
  bool is_worth_confirming(const Case& shrunk, const IdentifiedCause& cause) const;

  /// Does work on an origin, and returns true. If its baseline turns out not to be stable, and that is only so for what
  /// jostle added to the fixture, it returns false instead of throwing Untestable.
  bool unless_unstable(const Origin& origin, const std::function<void()>& work);

  /// The runs that --minimize has taken, which have a bound of their own.
  std::uint64_t minimizing_runs() const { return minimizing_runs_; }

 private:
  Finding* confirm_and_record(const Case& shrunk, const Verdict& verdict, const IdentifiedCause& cause,
                              VerdictCache& verdicts);

  Session* session_;
  const Fixture* fixture_;
  std::map<std::pair<std::string, Site>, Finding*> located_;
  std::uint64_t minimizing_runs_ = 0;
};

}  // namespace jostle::engine
