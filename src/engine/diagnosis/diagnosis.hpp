#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "engine/diagnosis/verdict_cache.hpp"
#include "engine/fixture.hpp"
#include "engine/session.hpp"
#include "engine/source.hpp"

namespace jostle::engine {

/// A failure's cause, in the terms of this program and fixture.
struct IdentifiedCause : Cause {
  std::string id;         ///< Of the finding that it belongs to.
  std::string shape;      ///< Of its site. Empty if it has none.
  std::string hung_with;  ///< The mutagen, for a hang that takes just one.
  bool is_accepted = false;
};

struct DiagnosisResult {
  Case shrunk;
  Verdict verdict;
  Finding* finding = nullptr;  ///< Null if the failure did not hold, or the budget was cut short.
  bool is_recorded = false;    ///< Otherwise the finding had nothing to gain from it.
  bool is_shrunk = true;       ///< Otherwise the time was over.
};

/// What its size has to do with a case's timeout.
struct SizeExplanation {
  enum class Kind : std::uint8_t {
    none,     ///< It has to count as a hang.
    slow,     ///< The hint is recorded.
    passed,   ///< It ends, and there is nothing more to do about it.
    failure,  ///< Within the whole timeout, it fails in another way.
  };

  Kind kind = Kind::none;
  Verdict failure;
};

/// From a case that fails by itself to a finding: shrinks it, names its cause, confirms it and records it.
class Diagnosis {
 public:
  Diagnosis(Session& session, const Fixture& fixture) : session_(&session), fixture_(&fixture) {}

  DiagnosisResult diagnose(Case failing, Verdict verdict, VerdictCache& verdicts, shrink::Budget budget);

  /// Runs a case alone as one that must not show the hint, and diagnoses it if it does. Returns the hint, or null.
  Finding* diagnose_hint(Case shown, oracle::Hint hint);

  /// The same for `slow`. Its repeats are stopped early, so the hint gets this detail from a longer run.
  Finding* diagnose_slow(const Case& shown, const std::string& detail);

  /// For a case that has timed out.
  SizeExplanation explain_by_size(const Case& large, const Verdict& timeout);

  /// For a case that has timed out, but ends. If it had the whole timeout and is not slow either, it is a flaky hang.
  void account_for_timeout(const Case& timed_out, const Verdict& timeout, bool is_slow);

  void note_only_slow(const CaseId& id) { only_slow_.push_back(id); }
  bool was_only_slow(const CaseId& id) const { return std::ranges::count(only_slow_, id) > 0; }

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
  /// Turns its site into the fixture's, and gives it its shape.
  void place_in_fixture(IdentifiedCause& cause, const Origin& origin) const;
  bool may_fail_alone(const Case& form, const Verdict& verdict) const;
  Case commonest_form(Case shrunk, const Verdict& verdict, const CaseFails& fails, VerdictCache& verdicts) const;
  Finding* confirm_and_record(const DiagnosisResult& result, const IdentifiedCause& cause, VerdictCache& verdicts);

  Session* session_;
  const Fixture* fixture_;
  std::map<std::tuple<std::string, bool, Site>, Finding*> located_;  ///< By id, acceptance and site.
  std::vector<CaseId> only_slow_;
  std::vector<CaseId> endless_;  ///< Large cases that have been waited for in vain.
  std::uint64_t minimizing_runs_ = 0;
};

}  // namespace jostle::engine
