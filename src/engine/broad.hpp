#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "engine/diagnosis.hpp"

namespace jostle::engine {

/// Takes apart the failures of a BroadSource. It has one diagnosed, leaves the sites that were blamed alone and tries
/// the rest of the case, so that one fault cannot hide another.
class BroadFailures {
 public:
  BroadFailures(Session& session, Diagnosis& diagnosis)
      : session_(&session), diagnosis_(&diagnosis), verdicts_(session.confirmer) {}

  /// Runs each part of a case alone, and keeps those that fail, or else the whole. Returns false if nothing does.
  bool take(const CaseId& id, bool survival);

  /// Whether a case that was kept ends its process in this way.
  bool shows(const Verdict& death) const;

  /// Finds the causes behind the cases that were kept, within a bound on the fixture's runs that `free_runs` raises.
  void diagnose(std::uint64_t free_runs);

 private:
  /// A case that fails alone. Its edits can be ten times the document, so they are listed only when it has its turn.
  struct Suspect {
    CaseId id;
    bool survival;

    bool operator==(const Suspect&) const = default;
    Case expand() const;
  };
  /// What is left of a suspect.
  struct Rest {
    Case edited;
    Verdict verdict;
  };
  /// Edits that one finding covers, each with the shape of its place.
  struct Covered {
    json::Edits edits;
    std::vector<std::string> shapes;
  };
  /// How far from its confirmed places a finding is taken to reach.
  enum class Reach : std::uint8_t { same_site, same_shape, anywhere };

  bool has_spent(std::uint64_t runs) const;
  void take_apart(Rest rest);
  Attribution attribute(const Rest& rest, const json::Edit& edit) const;
  Finding* covering(const Attribution& blamed, Reach reach) const;
  bool set_aside(Rest& rest, Reach reach);
  bool add_failing_shapes(Finding& finding, const Rest& rest, const Covered& covered);
  bool diagnose_next(Rest& rest);
  void credit(Finding& finding, const Case& failing);

  Session* session_;
  Diagnosis* diagnosis_;
  VerdictCache verdicts_;
  std::vector<Suspect> suspects_;
  std::vector<Verdict> deaths_;
  bool has_blamed_ = false;
  std::uint64_t free_runs_ = 0;
  std::uint64_t runs_on_shapes_ = 0;
};

}  // namespace jostle::engine
