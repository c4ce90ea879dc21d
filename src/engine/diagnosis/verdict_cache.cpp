#include "engine/diagnosis/verdict_cache.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace jostle::engine {

void trim_replies(Verdict& verdict) {
  constexpr std::size_t bytes_of_a_crash = 65536;
  constexpr std::size_t bytes_of_any_other = 4096;
  const std::size_t most_bytes = verdict.outcome == Outcome::crashed ? bytes_of_a_crash : bytes_of_any_other;
  for (target::Reply& reply : verdict.replies) {
    for (std::string* text : {&reply.output, &reply.errors})
      text->substr(text->size() - std::min(text->size(), most_bytes)).swap(*text);  // Assigning would keep the memory.
  }
}

Verdict VerdictCache::verdict_of(const Case& tried) {
  const Trial trial = tried.trial();
  const Baseline& baseline = tried.origin->baseline;
  if (trial.input == baseline.input && trial.before.empty()) return {};
  const json::Input& own = tried.sequence && tried.sequence->baselines_after > 0
                               ? trial.before.at(tried.sequence->before.size())
                               : trial.input;
  Key key{hash(own.bytes), own.cuts, trial.expectation, tried.origin};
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
