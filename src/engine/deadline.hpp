#pragma once

#include <algorithm>

#include "engine/settings.hpp"
#include "finding/ledger.hpp"

namespace jostle::engine {

/// How much of --max-time is left. Threads may ask at once, while the ledger does not change.
class Deadline {
 public:
  Deadline(const Settings& settings, const finding::Ledger& ledger)
      : settings_(&settings), ledger_(&ledger), start_(settings.clock->now()) {}

  Seconds elapsed() const { return settings_->clock->now() - start_; }

  /// Until this part of the time has passed.
  Seconds left(double part = 1) const {
    return settings_->max_time ? (*settings_->max_time * part) - elapsed() : Seconds::max();
  }

  /// From then on, no case is explored or shrunk, and only what would be a new finding is confirmed.
  bool is_over(double part = 1) const { return left(part) <= Seconds(0); }

  /// From then on, nothing is run. A run that has not failed yet gets longer to confirm what it has seen.
  bool is_overdue() const {
    if (!is_over()) return false;
    const Seconds timeout = settings_->setup.timeout;
    const bool has_failed = ledger_->fails_at(settings_->fail_on);
    const Seconds short_overtime = std::min(timeout, Seconds(2) + (*settings_->max_time / 4));
    return -left() >= (has_failed ? short_overtime : 2 * timeout);
  }

 private:
  const Settings* settings_;
  const finding::Ledger* ledger_;
  Seconds start_;
};

}  // namespace jostle::engine
