#include "engine/runner.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/http_status.hpp"
#include "engine/untestable.hpp"
#include "oracle/judge.hpp"
#include "oracle/slow.hpp"

namespace jostle::engine {
namespace {

// The parts of the short timeout. The last two are factors.
constexpr Seconds shortest_timeout(0.3);
constexpr double room_over_usual_time = 10;
constexpr double room_over_slowest_time = 2;

}  // namespace

target::Reply Runner::send(std::size_t program, target::Request request, Job job) {
  if (deadline_->is_overdue()) throw TimeOver();
  request.time_left = &time_left_;
  if (program != 0 || unique_members_.empty()) return workers_->run(program, request, job);
  return unique_members_.send_fresh(request.bytes, request.baseline.empty() ? request.bytes : request.baseline,
                                    [&](std::string_view fresh) {
                                      target::Request changed = request;
                                      changed.bytes = fresh;
                                      return workers_->run(program, changed, job);
                                    });
}

target::Reply Runner::send(std::string_view bytes, std::string_view baseline, Seconds most_time) {
  const Seconds timeout = std::min(most_time, settings_->setup.timeout);
  return send(0, {.bytes = bytes, .timeout = timeout, .baseline = baseline, .is_alone = true}, 0);
}

bool Runner::find_unique_members(std::string_view baseline, const target::Reply& refusal) {
  const auto send_baseline = [this](std::string_view bytes) {
    return send(0, {.bytes = bytes, .timeout = settings_->setup.timeout}, 0);
  };
  return may_be_duplicate(refusal) && unique_members_.find(baseline, refusal, send_baseline);
}

Verdict Runner::run(const Baseline& baseline, const Trial& trial, Job job, double patience) {
  return run(baseline, trial, job, patience, Isolation::beside_other_jobs);
}

Verdict Runner::run(const Baseline& baseline, const Trial& trial, Job job, double patience, Isolation isolation) {
  if (is_too_large(trial)) return {.outcome = Outcome::skipped};
  const Run run{&baseline, &trial, Watch::nothing};
  return complete(run, send(0, request_for(0, run, patience, isolation), job), job, patience, isolation);
}

void Runner::run_all(std::span<const Run> runs, Job job, const std::function<void(std::size_t, Verdict&&)>& take) {
  std::size_t done = 0;
  const auto answer = [&](target::Reply&& reply) {
    take(done, complete(runs[done], std::move(reply), job, 1, Isolation::beside_other_jobs));
    ++done;
  };
  while (done < runs.size()) {
    if (is_too_large(*runs[done].trial)) {
      take(done++, {.outcome = Outcome::skipped});
    } else if (done + 1 == runs.size()) {
      answer(send(0, request_for(0, runs[done], 1, Isolation::beside_other_jobs), job));
    } else {
      if (deadline_->is_overdue()) throw TimeOver();
      std::vector<target::Request> batch;
      for (std::size_t next = done; next < runs.size() && !is_too_large(*runs[next].trial); ++next)
        batch.push_back(request_for(0, runs[next], 1, Isolation::beside_other_jobs));
      for (target::Reply& reply : workers_->run_batch(batch, job)) answer(std::move(reply));
    }
  }
}

target::Request Runner::request_for(std::size_t program, const Run& run, double patience, Isolation isolation) const {
  const Trial& trial = *run.trial;
  const Seconds whole = std::max(1.0, patience / full_patience) * settings_->setup.timeout;
  const bool asks_if_slow = trial.expectation.hint == oracle::Hint::slow;
  return {.bytes = trial.input.bytes,
          .cuts = trial.input.cuts,
          .timeout = std::min(whole, asks_if_slow ? oracle::time_in_proportion(*run.baseline, trial)
                                                  : patience * short_timeout(program, *run.baseline)),
          .baseline = run.baseline->input.bytes,
          .lingers = trial.expectation.survival,
          .is_alone = isolation == Isolation::alone || isolation == Isolation::end_of_sequence,
          .is_exact = isolation == Isolation::in_sequence || isolation == Isolation::end_of_sequence,
          .watch = program == 0 ? run.watch : Watch::nothing};
}

bool Runner::is_conflict(const Run& run, const target::Reply& reply) const {
  if (may_be_duplicate(reply) && reply.code == http_status::conflict) return true;
  return unique_members_.is_duplicate(reply) &&
         unique_members_.are_changed_in(run.trial->input.bytes, run.baseline->input.bytes);
}

/// Runs the other programs, and has the replies judged.
Verdict Runner::complete(const Run& run, target::Reply&& first, Job job, double patience, Isolation isolation) {
  const Baseline& baseline = *run.baseline;
  const Trial& trial = *run.trial;
  std::vector<target::Reply> replies;
  replies.push_back(std::move(first));
  const std::size_t programs = trial.expectation.agreement ? settings_->programs.size() : 1;
  for (std::size_t program = 0; program < programs; ++program) {
    if (program > 0) replies.push_back(send(program, request_for(program, run, patience, isolation), job));
    // A trial that asks whether a case is slow has less than the timeout.
    if (replies.back().ending == target::Ending::timed_out && trial.expectation.hint != oracle::Hint::slow)
      timings_[program].has_hung = true;
  }
  Verdict verdict = oracle::judge(*reader_, baseline, trial, std::move(replies));
  // A schema says nothing of what a server has already.
  if (verdict.outcome == Outcome::rejected && !verdict.schema_rule.empty() &&
      is_conflict(run, verdict.replies.front())) {
    Trial excused = trial;
    excused.expectation.valid_is_accepted = false;
    verdict = oracle::judge(*reader_, baseline, excused, std::move(verdict.replies));
  }
  // The copy would cost as much as a small function's run.
  if (!workers_->traits().is_function) last_runs_.add(trial.input, run.id, verdict);
  if (verdict.outcome == Outcome::crashed) {
    ++crashes_;
    flaky_->note_crash(baseline, trial, verdict, isolation == Isolation::alone);
  }
  return verdict;
}

Verdict Runner::run_alone(const Baseline& baseline, const Trial& trial, double patience) {
  if (!reuses_server()) workers_->refresh(0);
  return run_again(baseline, trial, patience);
}

Verdict Runner::run_again(const Baseline& baseline, const Trial& trial, double patience) {
  if (!trial.before.empty()) {
    Verdict verdict = run_sequence(baseline, trial, patience);
    workers_->refresh(0);
    return verdict;
  }
  // A stream starts quickly as a rule, and has no --reset.
  if (trial.expectation.survival || !workers_->traits().is_server) workers_->refresh(0);
  const std::uint64_t runs = workers_->runs();
  Verdict verdict = run(baseline, trial, 0, patience, Isolation::alone);
  const bool is_baseline = trial.input == baseline.input;
  if (runs == runs_of_only_input_ && reuses_server() && (is_baseline || hash(trial.input.bytes) == only_input_))
    runs_of_only_input_ = workers_->runs();
  // A baseline holds only the tested program's reply, and so only its time.
  for (std::size_t program = 1; program < verdict.replies.size() && is_baseline; ++program)
    timings_[program].usual = verdict.replies[program].duration;
  return verdict;
}

void Runner::refresh_for(const json::Input& input) {
  if (!reuses_server()) return;
  if (runs_of_only_input_ != workers_->runs() || only_input_ != hash(input.bytes)) workers_->refresh(0);
  only_input_ = hash(input.bytes);
  runs_of_only_input_ = workers_->runs();
}

void Runner::begin_sequence(const Baseline& baseline) {
  workers_->refresh(0);
  // One run of the baseline meets whatever the last run has left behind, such as a lock, and as a rule removes it.
  if (!workers_->traits().is_long_lived()) run(baseline, {baseline.input}, 0);
}

Verdict Runner::run_in_sequence(const Baseline& baseline, const Trial& trial, bool is_last) {
  return run(baseline, trial, 0, 1, is_last ? Isolation::end_of_sequence : Isolation::in_sequence);
}

Verdict Runner::run_sequence(const Baseline& baseline, const Trial& trial, double patience) {
  begin_sequence(baseline);
  for (const json::Input& earlier : trial.before) {
    Verdict verdict = run(baseline, {earlier}, 0, patience, Isolation::in_sequence);
    if (std::optional<Verdict> death = death_before(baseline, verdict)) verdict = std::move(*death);
    verdict.is_early = true;
    if (verdict.ends_process() && workers_->traits().is_long_lived()) return verdict;
  }
  Verdict verdict = run(baseline, trial, 0, patience, Isolation::end_of_sequence);
  std::optional<Verdict> death = death_before(baseline, verdict);
  if (death) death->is_early = true;
  return std::move(death).value_or(std::move(verdict));
}

/// Once a program has hung, waiting the whole timeout for each further case would take hours.
Seconds Runner::short_timeout(std::size_t program, const Baseline& baseline) const {
  const Timing& timing = timings_[program];
  if (!timing.has_hung) return settings_->setup.timeout;
  const Seconds usual = program == 0 ? baseline.reply.duration : timing.usual;
  return std::min(settings_->setup.timeout,
                  shortest_timeout + (room_over_usual_time * usual) + (room_over_slowest_time * timing.slowest));
}

bool Runner::learn_slowness(const Baseline& baseline, const Verdict& verdict) {
  bool was_slow = false;
  for (std::size_t program = 0; program < verdict.replies.size(); ++program) {
    const target::Reply& reply = verdict.replies[program];
    if (reply.ending == target::Ending::timed_out ||
        room_over_slowest_time * reply.duration < short_timeout(program, baseline))
      continue;
    timings_[program].slowest = std::max(timings_[program].slowest, reply.duration);
    was_slow = true;
  }
  return was_slow;
}

/// A stream may also end as its way to refuse.
std::optional<Verdict> Runner::as_failure(const Baseline& baseline, target::Reply end) const {
  Verdict verdict = oracle::judge(*reader_, baseline, {}, {std::move(end)});
  if (verdict.is_death) flaky_->note_crash(baseline, baseline.trial(), verdict, false);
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
