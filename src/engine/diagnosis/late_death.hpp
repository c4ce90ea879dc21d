#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "engine/diagnosis/history.hpp"
#include "engine/session.hpp"
#include "engine/source.hpp"

namespace jostle::engine {

/// A stream or a server can die long after it has answered the case that it dies of. This finds that case among those
/// that were sent, by sending parts of them to fresh processes.
class DeathTracer {
 public:
  using Visit = std::function<bool(std::span<const CaseId>)>;

  /// The baseline is the fixture's.
  DeathTracer(Session& session, const Baseline& baseline, const History& history)
      : session_(&session), baseline_(&baseline), history_(&history) {}

  /// Whether the cases are a BroadSource's. There are few, and no later case would show what one is passed over for.
  bool has_broad_cases() const {
    return !history_->cases().empty() && history_->cases().back().id.source->as_broad() != nullptr;
  }

  /// Calls `visit` for each smallest group of cases that a fresh process dies of, the earliest first, until that
  /// returns false. Throws Untestable if the fixture itself is enough.
  void trace(const Visit& visit);

 private:
  bool kills(std::span<const CaseId> latest_first, Job job);
  void try_each(std::span<const CaseId> latest_first, const Visit& visit);
  void try_halves(std::span<const CaseId> latest_first, const Visit& visit);

  Session* session_;
  const Baseline* baseline_;
  const History* history_;
  bool does_fixture_survive_ = false;
};

}  // namespace jostle::engine
