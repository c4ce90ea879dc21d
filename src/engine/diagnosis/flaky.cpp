#include "engine/diagnosis/flaky.hpp"

#include <algorithm>

#include "base/format.hpp"

namespace jostle::engine {

bool may_be_same_crash(const Verdict& unsure, const Verdict& known) {
  if (unsure.outcome != Outcome::crashed || known.outcome != Outcome::crashed) return false;
  const target::Reply& reply = unsure.replies.front();
  const target::Reply& other = known.replies.front();
  const bool lacks_trace = reply.has_unsure_log && unsure.detail.starts_with(describe_ending(reply));
  return lacks_trace && !other.has_unsure_log && reply.ending == other.ending && reply.code == other.code;
}

void FlakyList::add(const Baseline& baseline, Trial trial, Verdict verdict, unsigned reproduced, unsigned attempts) {
  auto known = std::ranges::find_if(entries_, [&](const Finding& entry) {
    return entry.verdict.outcome == verdict.outcome && entry.verdict.signature() == verdict.signature();
  });
  if (known == entries_.end()) {
    add_apart(baseline, std::move(trial), std::move(verdict));
    known = entries_.end() - 1;
    known->reproduced = known->attempts = 0;
  }
  known->reproduced += reproduced;
  known->attempts += attempts;
}

void FlakyList::add_apart(const Baseline& baseline, Trial trial, Verdict verdict) {
  std::string key = formatted("flaky {}", verdict.outcome.name);
  const Verdict unplaced;  // The key lacks the signature, so it must not be shared with another operation.
  while (std::ranges::count(entries_, ledger_->id_of(unplaced, key), &Finding::id) > 0)
    key += formatted(" {}", verdict.signature());
  Finding& entry = entries_.emplace_back(
      Finding{.id = ledger_->id_of(unplaced, key), .is_flaky = true, .reproduced = 1, .attempts = 1});
  entry.set_evidence(baseline, std::move(trial), std::move(verdict));
}

void FlakyList::note_crash(const Baseline& baseline, const Trial& trial, const Verdict& crash, bool was_alone) {
  constexpr std::size_t most_signatures = 32;
  const std::scoped_lock lock(noting_);
  if (crashes_.size() < most_signatures && !crashes_.contains(crash.detail))
    crashes_.emplace(crash.detail, NotedCrash{{baseline.input, baseline.reply}, trial, crash, was_alone});
}

std::vector<Finding> FlakyList::take() {
  for (auto& entry : std::exchange(crashes_, {})) {
    NotedCrash& crash = entry.second;
    if (ledger_->shows(crash.verdict) || shows(crash.verdict)) continue;
    if (crash.was_alone || ledger_->empty())
      add_apart(crash.baseline, std::move(crash.trial), std::move(crash.verdict));
  }
  join_unsure_entries();
  return std::exchange(entries_, {});
}

/// One input's crash would otherwise be listed both with its log and without.
void FlakyList::join_unsure_entries() {
  for (auto entry = entries_.begin(); entry != entries_.end();) {
    const auto known = std::ranges::find_if(entries_, [&](const Finding& other) {
      return other.input == entry->input && may_be_same_crash(entry->verdict, other.verdict);
    });
    if (known == entries_.end()) {
      ++entry;
      continue;
    }
    known->reproduced += entry->reproduced;
    known->attempts += entry->attempts;
    entry = entries_.erase(entry);
  }
}

bool FlakyList::shows(const Verdict& failure) const {
  return std::ranges::any_of(entries_, [&](const Finding& entry) { return entry.verdict.same_failure(failure); });
}

void FlakyList::forget(const Verdict& explained) {
  std::erase_if(entries_, [&](const Finding& entry) { return entry.verdict.same_failure(explained); });
}

}  // namespace jostle::engine
