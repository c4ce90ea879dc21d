#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <span>

#include "engine/session.hpp"
#include "engine/source.hpp"

namespace jostle::engine {

/// A stream or a server can die long after it has answered the case that doomed it. This finds that case among those
/// that were sent, by sending parts of them to fresh processes.
class DeathTracer {
 public:
  using Visit = std::function<bool(std::span<const CaseId>)>;

  /// The baseline is the fixture's.
  DeathTracer(Session& session, const Baseline& baseline);

  /// For each case that a process has answered. Only the latest are kept.
  void remember(const CaseId& id) {
    if (capacity_ == 0) return;
    if (history_.size() == capacity_) history_.pop_front();
    history_.push_back(id);
  }

  /// Whether the cases are a BroadSource's. There are few, and no later case would show what one is passed over for.
  bool has_broad_cases() const { return !history_.empty() && history_.back().source->as_broad() != nullptr; }

  /// Calls `visit` for each smallest group of cases that a fresh process dies of, the earliest first, until that
  /// returns false. A case that does it alone is forgotten. Throws Untestable if the fixture itself is enough.
  void trace(const Visit& visit);

 private:
  bool kills(std::span<const CaseId> latest_first, Job job);
  void try_each(std::span<const CaseId> latest_first, const Visit& visit);
  void try_halves(std::span<const CaseId> latest_first, const Visit& visit);

  Session* session_;
  const Baseline* baseline_;
  std::size_t capacity_;
  std::deque<CaseId> history_;
  bool does_fixture_survive_ = false;
};

}  // namespace jostle::engine
