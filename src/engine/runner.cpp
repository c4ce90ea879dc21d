#include "engine/runner.hpp"

#include <algorithm>

#include "oracle/judge.hpp"

namespace jostle::engine {

Verdict Runner::run(const Baseline& baseline, const Trial& trial, Job job, double patience) {
  const auto& [input, expectation] = trial;
  if (input.bytes.size() > settings_->max_bytes()) return {.outcome = Outcome::skipped};
  std::vector<target::Reply> replies;
  const std::size_t programs = expectation.agreement ? settings_->programs.size() : 1;
  for (std::size_t program = 0; program < programs; ++program) {
    const Seconds timeout = std::min(settings_->setup.timeout, patience * short_timeout(program, baseline));
    const target::Request request{input.bytes, input.cuts, timeout, baseline.input.bytes, expectation.survival};
    replies.push_back(workers_->run(program, request, job));
    if (replies.back().ending == target::Ending::timed_out) timings_[program].has_hung = true;
  }
  return oracle::judge(*reader_, baseline, trial, std::move(replies));
}

Verdict Runner::run_alone(const Baseline& baseline, const Trial& trial, double patience) {
  workers_->refresh(0);
  Verdict verdict = run(baseline, trial, 0, patience);
  // A baseline holds only the tested program's reply, and so only its time.
  for (std::size_t program = 1; program < verdict.replies.size() && trial.input == baseline.input; ++program)
    timings_[program].usual = verdict.replies[program].duration;
  return verdict;
}

/// Once a program has hung, waiting the whole timeout for each further case would take hours.
Seconds Runner::short_timeout(std::size_t program, const Baseline& baseline) const {
  const Timing& timing = timings_[program];
  if (!timing.has_hung) return settings_->setup.timeout;
  const Seconds usual = program == 0 ? baseline.reply.duration : timing.usual;
  return std::min(settings_->setup.timeout, Seconds(0.3) + (10 * usual) + (2 * timing.slowest));
}

bool Runner::learn_slowness(const Baseline& baseline, const Verdict& verdict) {
  bool was_slow = false;
  for (std::size_t program = 0; program < verdict.replies.size(); ++program) {
    const target::Reply& reply = verdict.replies[program];
    if (reply.ending == target::Ending::timed_out || 2 * reply.duration < short_timeout(program, baseline)) continue;
    timings_[program].slowest = std::max(timings_[program].slowest, reply.duration);
    was_slow = true;
  }
  return was_slow;
}

/// A stream may also end as its way to refuse.
std::optional<Verdict> Runner::as_failure(const Baseline& baseline, target::Reply end) const {
  Verdict verdict = oracle::judge(*reader_, baseline, {}, {std::move(end)});
  return verdict.ends_process() ? std::optional(std::move(verdict)) : std::nullopt;
}

std::optional<Verdict> Runner::death_before(const Baseline& baseline, const Verdict& verdict) const {
  if (verdict.replies.empty() || !verdict.replies.front().earlier_end) return std::nullopt;
  return as_failure(baseline, *verdict.replies.front().earlier_end);
}

std::optional<Verdict> Runner::await_death(const Baseline& baseline, Job job, Seconds time) {
  std::optional<target::Reply> end = workers_->await_end(job, time);
  return end ? as_failure(baseline, std::move(*end)) : std::nullopt;
}

}  // namespace jostle::engine
