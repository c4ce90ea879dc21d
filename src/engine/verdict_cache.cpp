#include "engine/verdict_cache.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace jostle::engine {

void trim_replies(Verdict& verdict) {
  constexpr std::size_t most_bytes = 4096;
  for (target::Reply& reply : verdict.replies) {
    std::string().swap(reply.output);  // Assigning would keep the memory.
    reply.errors = reply.errors.substr(reply.errors.size() - std::min(reply.errors.size(), most_bytes));
  }
}

Verdict VerdictCache::verdict_of(const Case& tried) {
  const Trial trial = tried.trial();
  const Baseline& baseline = tried.origin->baseline;
  if (trial.input == baseline.input) return {};
  Key key{hash(trial.input.bytes), trial.input.cuts, trial.expectation, tried.origin};
  if (const auto known = verdicts_.find(key); known != verdicts_.end()) return known->second;

  Verdict verdict = confirmer_->reproduce(baseline, trial);
  if (verdict.failed()) {
    if (const auto earlier = verdicts_.find(latest_failure_); earlier != verdicts_.end()) trim_replies(earlier->second);
    latest_failure_ = key;
  } else {
    verdict.replies.clear();
  }
  return verdicts_[std::move(key)] = std::move(verdict);
}

}  // namespace jostle::engine
