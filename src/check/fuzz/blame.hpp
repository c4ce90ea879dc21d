#pragma once

#include <set>
#include <string>
#include <utility>

#include "check/campaign.hpp"
#include "check/fuzz/cases.hpp"

namespace jostle::check {

/// Turns one fixture's failing cases into findings. Most failures are of a cause that is known, and cost no run.
class Blame {
 public:
  Blame(Campaign& campaign, const Footing& footing, const Cases& cases)
      : campaign_(&campaign),
        fixture_(footing.fixture),
        document_(&footing.document()),
        baseline_(&footing.baseline),
        cases_(&cases) {}

  enum class News : std::uint8_t {
    none,
    detail,  ///< It adds a mutagen or a shape to a finding.
    cause,   ///< It has to be confirmed, with nothing else running.
  };
  /// Changes nothing, but is for one thread at a time.
  News weigh(const Case& failing, const Verdict& verdict) const;

  /// Whether the case is so like earlier hangs that it is not worth the wait. Threads may call it at once.
  bool would_hang(const Case& untried) const;

  /// Confirms, shrinks and records a failure that was seen while exploring. Returns false if it vanished when run
  /// alone.
  bool take(const Case& failing, const Verdict& verdict);

  /// For a failure that vanished, or a death between two cases. `earlier` are the last cases of a long-lived process
  /// that has ended.
  void explain_vanished(const Verdict& verdict, std::span<const Ticket> earlier);

 private:
  using Hang = std::pair<const mutate::Mutagen*, json::TokenId>;

  std::string id_of(const Case& failing, const Verdict& verdict) const;
  std::string shape_of(const Case& failing) const;
  Finding* known(const std::string& id, const std::string& shape) const;
  bool is_explained(const Case& stack, const Verdict& verdict) const;
  Verdict run_alone(const Case& trial);
  bool trace_death(const Verdict& death, std::span<const Ticket> earlier);
  void pursue(Case failing, Verdict verdict);
  void shrink(Case& failing, Verdict& verdict);
  Finding draft(const Case& failing, const Verdict& verdict) const;
  bool confirm(const Case& failing, const Verdict& verdict);
  void credit(Finding& finding, const Case& failing, const Verdict& verdict);

  Campaign* campaign_;
  const Fixture* fixture_;
  const json::Document* document_;
  const Baseline* baseline_;
  const Cases* cases_;
  std::set<std::pair<std::string, json::TokenId>> located_;  ///< Findings' ids, with the places that are confirmed.
  std::set<Hang> hangs_;
  int idle_hunts_ = 0;  ///< Those that showed nothing new.
  int whittlings_ = 0;
};

}  // namespace jostle::check
