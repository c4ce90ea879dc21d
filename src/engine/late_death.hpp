#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <span>

#include "engine/session.hpp"

namespace jostle::engine {

/// A stream or a server can die long after it has answered the case that doomed it. This finds that case among those
/// that were sent, by sending parts of them to fresh processes.
class DeathTracer {
 public:
  /// The baseline is the fixture's.
  DeathTracer(Session& session, const Baseline& baseline);

  /// For each case that a process has answered. Only the latest are kept.
  void remember(const CaseId& id) {
    if (capacity_ == 0) return;
    if (history_.size() == capacity_) history_.pop_front();
    history_.push_back(id);
  }

  /// Looks among the latest `least` cases or more, and returns whether a fresh process dies of them too. Then it calls
  /// `visit` for the fewest that do, the earliest first, until that returns false. A single such case is forgotten.
  /// Throws Untestable if the fixture itself is enough.
  bool trace(std::size_t least, const std::function<bool(std::span<const CaseId>)>& visit);

  /// How many runs all tracing has taken.
  std::uint64_t runs() const { return runs_; }

 private:
  bool kills(std::span<const CaseId> latest_first);

  Session* session_;
  const Baseline* baseline_;
  std::size_t capacity_;
  std::deque<CaseId> history_;
  std::uint64_t runs_ = 0;
};

}  // namespace jostle::engine
