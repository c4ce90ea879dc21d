#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "engine/diagnosis/diagnosis.hpp"

namespace jostle::engine {

/// Takes apart the failures of a BroadSource. It has one diagnosed, leaves the sites that were blamed alone and tries
/// the rest of the case, so that one fault cannot hide another.
class FailureSplitter {
 public:
  FailureSplitter(Session& session, Diagnosis& diagnosis)
      : session_(&session), diagnosis_(&diagnosis), verdicts_(session.confirmer) {}

  /// Runs each part of a case alone, and keeps those that fail, or else the whole. Returns false if nothing does.
  bool keep_if_failing(const CaseId& id, bool survival);

  /// If the time is too short to run each part alone, and a case that fails in this way is kept already: keeps this one
  /// whole without a run, and returns true.
  bool keep_without_running(const CaseId& id, const Verdict& failure);

  /// Whether a case that was kept ends its process in this way.
  bool shows(const Verdict& death) const { return is_among(deaths_, death); }

  /// Finds the causes behind the cases that were kept, within a bound on the fixture's runs.
  void diagnose();

 private:
  /// A case that fails alone. Its edits can be ten times the document, so they are listed only when it has its turn.
  struct KeptCase {
    CaseId id;
    bool survival;

    bool operator==(const KeptCase&) const = default;
    Case expand() const;
  };
  /// What is left of a kept case.
  struct Rest {
    Case edited;
    Verdict verdict;

    /// To ask what the failure would be put down to, if this edit were all that it needs.
    Case only(const json::Edit& edit) const { return {edited.id, edited.origin, {edit}}; }
  };
  /// Edits that one finding covers, each with the shape of its place.
  struct Covered {
    json::Edits edits;
    std::vector<std::string> shapes;
  };
  /// How far from its confirmed places a finding is taken to reach.
  enum class Reach : std::uint8_t { same_site, same_shape, anywhere };

  bool has_spent(std::uint64_t runs) const;
  bool is_too_late_for(const Verdict& failure) const;
  void take_apart(Rest rest);
  Finding* covering(const IdentifiedCause& cause, Reach reach) const;
  bool set_aside(Rest& rest, Reach reach);
  bool add_failing_shapes(Finding& finding, const Rest& rest, const Covered& covered);
  bool diagnose_next(Rest& rest);
  void add_to_finding(Finding& finding, const Case& failing);

  Session* session_;
  Diagnosis* diagnosis_;
  VerdictCache verdicts_;
  std::vector<KeptCase> kept_;
  std::vector<Verdict> deaths_;
  std::vector<Verdict> kept_failures_;  ///< One of each kind.
  bool has_finding_ = false;
  std::uint64_t runs_lost_to_jobs_ = 0;  ///< On failures that only running in parallel had caused.
  std::uint64_t runs_on_shapes_ = 0;
};

}  // namespace jostle::engine
