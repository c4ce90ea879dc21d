#include "check/examiner.hpp"

#include <algorithm>

#include "base/format.hpp"

namespace jostle::check {
namespace {

constexpr Expectation unchanged{.same_result = true};
constexpr std::string_view state_advice = "if it keeps state, --reset can put that back before each case";

/// A program's own words on why it failed.
std::string evidence_of(const target::Reply& reply) {
  std::string text;
  for (const std::string& line : last_lines(reply.errors.empty() ? reply.output : reply.errors, 5)) {
    text += formatted("\n  {}: {}", reply.errors.empty() ? "output" : "stderr", line);
  }
  return text;
}

}  // namespace

Baseline Examiner::run_once(std::string bytes) {
  Baseline baseline{.input = {std::move(bytes)}};
  runner_.refresh();
  baseline.reply = runner_.run(0, {.bytes = baseline.input.bytes, .timeout = settings_->timeout});
  if (judge_.is_success(baseline.reply)) baseline.result = comparison().read(baseline.reply.output);
  return baseline;
}

std::optional<Baseline> Examiner::try_baseline(std::string bytes) {
  if (bytes.size() > settings_->max_bytes) return std::nullopt;
  Baseline baseline = run_once(std::move(bytes));
  if (!judge_.is_success(baseline.reply) || !comparison().baseline_problem(baseline.result).empty())
    return std::nullopt;
  return baseline;
}

Baseline Examiner::establish(std::string bytes) {
  Baseline baseline = run_once(std::move(bytes));
  if (!judge_.is_success(baseline.reply)) {
    const bool late = baseline.reply.ending == target::Ending::timed_out;
    throw Untestable(formatted("the program fails on the fixture as it is: {}{}", describe_ending(baseline.reply),
                               late ? "; raise --timeout if it needs longer" : ""),
                     evidence_of(baseline.reply));
  }
  if (const std::string problem = comparison().baseline_problem(baseline.result); !problem.empty()) {
    throw Untestable("the program's output for the fixture cannot be compared",
                     formatted(":\n  {}{}", problem, baseline.reply.output.empty() ? evidence_of(baseline.reply) : ""));
  }
  for (std::string& rule : comparison().rules_matching(baseline.result)) used_rules_.insert(std::move(rule));

  std::vector<Verdict> later{run_baseline(baseline)};
  if (!later.front().failed()) return baseline;
  while (later.size() < 6 && later.back().outcome != Outcome::hung) later.push_back(run_baseline(baseline));
  give_up("the program gives different results for the same input", baseline, later);
}

bool Examiner::takes_it_again(const Baseline& baseline) {
  if (!runner_.traits().is_long_lived()) return true;
  const auto again = [&] { return run(baseline, baseline.input, unchanged, 0, full_patience); };
  std::vector<Verdict> later{again()};
  // A death is no answer, and is traced when the cases meet it.
  if (!later.front().failed() || later.front().ends_process()) return true;
  // No --reset can reach into a stream, as it has to for a language server's `initialize`.
  if (runner_.traits().is_stream && later.front().outcome == Outcome::rejected) {
    runner_.isolate(true);
    return false;
  }
  while (later.size() < 6 && later.back().outcome != Outcome::hung) later.push_back(again());
  give_up("the program gives another result when it gets the same input again", baseline, later);
}

void Examiner::expect_survival(const Baseline& baseline) {
  Verdict verdict;
  for (int tries = 0; tries < 3; ++tries) {
    verdict = run_baseline(baseline, true);
    if (!verdict.is_death) return;
  }
  const target::Reply& end = verdict.replies.front();
  throw Untestable(
      formatted("the program dies soon after it has answered the fixture as it is: {}", describe_ending(end)),
      evidence_of(end));
}

void Examiner::watch_each(const Baseline& baseline) {
  expect_survival(baseline);
  runner_.isolate(true);
  watches_each_ = true;
}

void Examiner::stop_isolating() {
  runner_.isolate(false);
  watches_each_ = false;
}

void Examiner::control(const Baseline& baseline) {
  runner_.refresh();
  const target::Reply reply =
      runner_.run(0, {.bytes = "{this is not JSON", .timeout = settings_->timeout, .baseline = baseline.input.bytes});
  runner_.refresh();  // Our text may have doomed a long-lived process.
  judge_.calibrate(reply, runner_.traits().is_stream);
  if (settings_->control && judge(judge_, baseline, {{}, unchanged}, {reply}).outcome == Outcome::passed) {
    throw Untestable(
        "the program gives the same result for text that is not JSON, so it does not seem to read its input\n"
        "  it gets the input on stdin, or as a file if an argument holds {input}; --no-control skips this check");
  }
}

Verdict Examiner::run_baseline(const Baseline& baseline, bool lingers) {
  runner_.refresh();
  return run(baseline, baseline.input, {.same_result = true, .survival = lingers}, 0, full_patience);
}

bool Examiner::check_baseline(const Baseline& baseline, bool lingers) {
  std::vector<Verdict> later{run_baseline(baseline, lingers)};
  if (!later.front().failed()) return true;
  while (later.size() < 6 && later.back().failed()) later.push_back(run_baseline(baseline, lingers));
  if (later.back().failed()) give_up("the program's result for the fixture changed during the run", baseline, later);
  distrust();
  return false;
}

void Examiner::give_up(std::string_view summary, const Baseline& baseline, std::span<const Verdict> later) const {
  std::vector<Result> results;
  results.push_back(comparison().read(baseline.reply.output));
  for (const Verdict& verdict : later) {
    const target::Reply& reply = verdict.replies.front();
    if (!judge_.is_success(reply))
      throw Untestable(formatted("{}: success, and later {}; {}", summary, describe_ending(reply), state_advice),
                       evidence_of(reply));
    if (reply.code != baseline.reply.code) {
      throw Untestable(formatted("{}: {}, and later {}; {}", summary, describe_ending(baseline.reply),
                                 describe_ending(reply), state_advice));
    }
    if (verdict.outcome == Outcome::invalid_output)
      throw Untestable(std::string(summary), formatted(":\n  {}", verdict.detail));
    if (verdict.outcome != Outcome::skipped) results.push_back(comparison().read(reply.output));
  }
  const Comparison::Instability instability = comparison().instability(results);
  std::string text(summary);
  if (!instability.places.empty()) text += formatted("\n  unstable at: {}", visible(joined(instability.places, ", ")));
  if (!instability.flags.empty()) text += formatted("\n  to leave that out, add: {}", shell_line(instability.flags));
  if (instability.flags.empty()) text += formatted("\n  {}", state_advice);
  throw Untestable(text);
}

/// Once a program has hung, waiting the whole timeout for each further case would take hours.
Seconds Examiner::short_timeout(std::size_t program, const Baseline& baseline) const {
  const Timing& timing = timings_[program];
  if (!timing.has_hung) return settings_->timeout;
  const Seconds usual = program == 0 ? baseline.reply.duration : timing.usual;
  return std::min(settings_->timeout, Seconds(0.3) + (10 * usual) + (2 * timing.slowest));
}

/// Whether a reply came that the short timeout would have taken for a hang. From now on it will not.
bool Examiner::learn_slowness(const Baseline& baseline, const Verdict& verdict) {
  bool was_slow = false;
  for (std::size_t program = 0; program < verdict.replies.size(); ++program) {
    const target::Reply& reply = verdict.replies[program];
    if (reply.ending == target::Ending::timed_out || 2 * reply.duration < short_timeout(program, baseline)) continue;
    timings_[program].slowest = std::max(timings_[program].slowest, reply.duration);
    was_slow = true;
  }
  return was_slow;
}

Verdict Examiner::run(const Baseline& baseline, const json::Input& input, Expectation expectation, Slot slot,
                      double patience) {
  if (input.bytes.size() > settings_->max_bytes) return {.outcome = Outcome::skipped};
  std::vector<target::Reply> replies;
  const bool lingers = expectation.survival || watches_each_;
  const std::size_t programs = expectation.agreement ? settings_->programs.size() : 1;
  for (std::size_t program = 0; program < programs; ++program) {
    const Seconds timeout = std::min(settings_->timeout, patience * short_timeout(program, baseline));
    replies.push_back(runner_.run(program, {input.bytes, input.cuts, timeout, baseline.input.bytes, lingers}, slot));
    if (replies.back().ending == target::Ending::timed_out) timings_[program].has_hung = true;
    // The baseline only ever runs alone.
    if (&input == &baseline.input) timings_[program].usual = replies.back().duration;
  }
  return judge(judge_, baseline, {input, expectation}, std::move(replies));
}

/// A stream may also end as its way to refuse.
std::optional<Verdict> Examiner::as_failure(const Baseline& baseline, target::Reply end) const {
  Verdict verdict = judge(judge_, baseline, {}, {std::move(end)});
  return verdict.failed() ? std::optional(std::move(verdict)) : std::nullopt;
}

std::optional<Verdict> Examiner::death_before(const Baseline& baseline, const Verdict& verdict) const {
  if (verdict.replies.empty() || !verdict.replies.front().earlier_end) return std::nullopt;
  return as_failure(baseline, *verdict.replies.front().earlier_end);
}

std::optional<Verdict> Examiner::await_death(const Baseline& baseline, Slot slot) {
  std::optional<target::Reply> end = runner_.await_end(slot, slot == 0 ? target::lingering_time : Seconds(0));
  return end ? as_failure(baseline, std::move(*end)) : std::nullopt;
}

Verdict Examiner::examine(const Baseline& baseline, const json::Input& input, Expectation expectation, Slot slot) {
  return run(baseline, input, expectation, slot, 1);
}

Verdict Examiner::examine_alone(const Baseline& baseline, const json::Input& input, Expectation expectation) {
  runner_.refresh();
  Verdict verdict = examine(baseline, input, expectation, 0);
  if (!flaky_ || !verdict.failed()) return verdict;
  runner_.refresh();
  return examine(baseline, input, expectation, 0);
}

Verdict Examiner::examine_patiently(const Baseline& baseline, const json::Input& input, Expectation expectation,
                                    double patience) {
  runner_.refresh();
  Verdict verdict = run(baseline, input, expectation, 0, patience);
  learn_slowness(baseline, verdict);
  return verdict;
}

Confirmation Examiner::confirm(const Baseline& baseline, const json::Input& input, Expectation expectation,
                               const Verdict& failure, bool patient) {
  Confirmation result{failure};
  unsigned baseline_failures = 0;
  while (result.attempts < repeats()) {
    // Baseline, case, case, baseline: strict turns would fit a program that fails every second run.
    const bool baseline_first = result.attempts == 0;
    if (baseline_first && !check_baseline(baseline, expectation.survival)) ++baseline_failures;
    runner_.refresh();
    const Verdict verdict = run(baseline, input, expectation, 0, patient || result.attempts == 0 ? full_patience : 1);
    ++result.attempts;
    const bool may_be_timeout = failure.outcome == Outcome::hung || failure.outcome == Outcome::disagreed;
    if (may_be_timeout && !verdict.same_failure(failure) && learn_slowness(baseline, verdict)) {
      result.was_slow = true;
      return result;
    }
    if (verdict.same_failure(failure) && result.reproduced++ == 0) result.verdict = verdict;
    if (!verdict.failed()) {
      distrust();
      return result;
    }
    if (!baseline_first && !check_baseline(baseline, expectation.survival)) ++baseline_failures;
  }
  // A program that fails at random may also do so in place of the failure that we are confirming.
  result.holds = 2 * result.reproduced > result.attempts && 2 * baseline_failures < result.attempts;
  return result;
}

std::vector<std::string> Examiner::idle_rules() const {
  std::vector<std::string> rules = comparison().all_rules();
  std::erase_if(rules, [this](const std::string& rule) { return used_rules_.contains(rule); });
  return rules;
}

}  // namespace jostle::check
