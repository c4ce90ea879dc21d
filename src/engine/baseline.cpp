#include "engine/baseline.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/words.hpp"
#include "engine/redirect.hpp"
#include "engine/steady_words.hpp"
#include "oracle/conformity.hpp"
#include "oracle/judge.hpp"
#include "target/rpc.hpp"

namespace jostle::engine {
namespace {

constexpr Expectation unchanged{.same_result = true};
constexpr Expectation still_taken{.valid_output = true, .acceptance = true};

/// So many runs show which parts of an output vary.
constexpr std::size_t most_tries = 6;
constexpr std::size_t most_deaths = 3;

/// The verdicts of up to `most` runs, of which the last is the first that `is_last`.
std::vector<Verdict> repeat(std::size_t most, const std::function<Verdict()>& run,
                            const std::function<bool(const Verdict& first, const Verdict& last)>& is_last) {
  std::vector<Verdict> verdicts{run()};
  while (verdicts.size() < most && !is_last(verdicts.front(), verdicts.back())) verdicts.push_back(run());
  return verdicts;
}

std::string_view way_of_input(const target::Traits& traits, const target::Reply& reply) {
  if (reply.ending == target::Ending::answered) return "as the body of a request";
  return traits.is_function ? "as its argument" : "on stdin, or as a file if an argument holds {input}";
}

/// A filter such as jq may be given responses, and then only passes their errors on.
std::optional<Untestable> rpc_problem_of(const Baseline& baseline) {
  const std::string& output = baseline.reply.output;
  const bool is_internal = target::rpc_internal_error(output).has_value();
  if ((!is_internal && !target::holds_only_errors(output)) || target::holds_response(baseline.input.bytes))
    return std::nullopt;
  return Untestable(formatted("the program fails on the fixture as it is: {}",
                              is_internal ? "JSON-RPC error -32603" : "it refuses every JSON-RPC call"),
                    formatted("\n  output: {}", visible(excerpt(trimmed(output), 0, 300))));
}

/// Whether it starts as an object or a list of them does, and is not JSON Lines either.
bool is_broken_json(std::string_view output) {
  const std::string_view start = trimmed(output, "[ \t\r\n\xEF\xBB\xBF");
  return start.starts_with('{') && trimmed(start.substr(1)).starts_with('"') &&
         !compare::Comparison({.output = compare::OutputKind::jsonl}).read(output).document;
}

}  // namespace

Baseline Baselines::run_first(std::string bytes, Expectation again, Seconds most_time) {
  Baseline baseline{.input = json::Input{std::move(bytes)}, .again = again};
  if (!runner_->reuses_server()) workers_->refresh(0);
  baseline.reply = runner_->send(baseline.input.bytes, "", most_time);
  if (reader_->is_success(baseline.reply)) baseline.result = reader_->comparison().read(baseline.reply.output);
  return baseline;
}

Verdict Baselines::run_again(const Baseline& baseline, bool survival) {
  Trial trial = baseline.trial();
  trial.expectation.survival = survival;
  Verdict verdict = runner_->run_alone(baseline, trial, full_patience);
  expect_no_new_redirect(baseline, verdict);
  if (!verdict.failed() || !runner_->reuses_server() || survival) return verdict;
  // An earlier case may have spoilt it, which a fresh one shows.
  runner_->learn_that_server_keeps_state();
  return runner_->run_alone(baseline, trial, full_patience);
}

std::optional<Untestable> Baselines::problem_of(const Baseline& baseline) const {
  const target::Reply& reply = baseline.reply;
  if (const target::Spec& spec = settings_->setup.target;
      !spec.call.empty() && reply.ending == target::Ending::raised) {
    const Untestable failure = fails_as_it_is(reply);
    return Untestable(failure.summary(),
                      formatted("{}\n  it was called with --pass {}; the choices are text, bytes and value",
                                failure.evidence(), target::pass_name(spec.pass)));
  }
  if (!reader_->is_success(reply)) return fails_as_it_is(reply);
  if (std::optional<Untestable> problem = rpc_problem_of(baseline)) return problem;
  if (reply.is_redirect() && !may_be_carried_out(reply)) return redirected(reply);
  if (reply.needs_no_output()) return std::nullopt;
  if (reply.is_undecodable && settings_->setup.rules.output != compare::OutputKind::none)
    return Untestable("the server's answer to the fixture cannot be read", shown_last_lines(reply));
  if (const std::optional<schema::Standing> broken = oracle::broken_output_rule(*reader_, baseline.result))
    return Untestable(formatted("the program's output for the fixture as it is {}", visible(broken->describe())));
  const std::string problem = reader_->comparison().baseline_problem(baseline.result);
  if (problem.empty()) return std::nullopt;
  return Untestable("the program's output for the fixture cannot be compared",
                    formatted(":\n  {}{}", problem, reply.output.empty() ? shown_last_lines(reply) : ""));
}

std::optional<Baseline> Baselines::try_establish(std::string bytes, const Baseline& like, target::Reply* failure,
                                                 Seconds most_time) {
  if (bytes.size() > settings_->max_bytes()) return std::nullopt;
  Baseline baseline = run_first(std::move(bytes), like.again, most_time);
  if (!problem_of(baseline)) return baseline;
  if (failure != nullptr) *failure = std::move(baseline.reply);
  return std::nullopt;
}

/// Whether the program prints text, and nothing that the user has said needs JSON. Broken JSON is not text, and
/// neither is what a program prints that has answered another fixture with JSON.
bool Baselines::is_unasked_text(const Baseline& baseline) const {
  const compare::Rules& rules = settings_->setup.rules;
  const bool is_open =
      rules.may_be_text && !rules.select && !reader_->schemas().output && reader_->comparison().all_rules().empty();
  return is_open && !second_output_ && !baseline.result.problem.empty() && !baseline.reply.needs_no_output() &&
         !baseline.reply.is_undecodable && !is_broken_json(baseline.reply.output);
}

Baseline Baselines::establish(std::string bytes, bool is_compared) {
  const bool is_server_used = runner_->reuses_server() && workers_->runs() > 0;
  Baseline baseline = run_first(std::move(bytes), is_compared ? unchanged : still_taken);
  const auto start_over = [&] { baseline = run_first(std::move(baseline.input.bytes), baseline.again); };
  // The first answer shows whether the server's Content-Encoding has to be ignored.
  if (baseline.reply.is_undecodable) start_over();
  // A server that runs already may have the fixture from an earlier run.
  if (runner_->find_unique_members(baseline.input.bytes, baseline.reply)) start_over();
  if (is_server_used && problem_of(baseline)) {
    workers_->refresh(0);
    start_over();
  }
  if (!is_compared && is_unasked_text(baseline)) {
    reader_->read_output_as_text();
    baseline.result = reader_->comparison().read(baseline.reply.output);
  }
  if (const std::optional<Untestable> problem = problem_of(baseline)) throw Untestable(*problem);
  for (std::string& rule : reader_->comparison().rules_matching(baseline.result)) used_rules_.insert(std::move(rule));

  std::optional<Verdict> second = runner_->run_alone(baseline, baseline.trial(), full_patience);
  expect_no_new_redirect(baseline, *second);
  if (second->failed() && runner_->find_unique_members(baseline.input.bytes, second->replies.front())) {
    start_over();
    second.reset();
  } else if (second->failed() && runner_->reuses_server()) {
    runner_->learn_that_server_keeps_state();
    second.reset();
  }
  const auto run_next = [&] { return second ? *std::exchange(second, std::nullopt) : run_again(baseline, false); };
  const auto is_last = [](const Verdict& first, const Verdict& last) {
    return !first.failed() || last.outcome == Outcome::hung;
  };
  const std::vector<Verdict> later = repeat(most_tries, run_next, is_last);
  if (later.front().failed()) throw unsteady("the program gives different results for the same input", baseline, later);
  second_output_ = later.front().replies.front().output;
  return baseline;
}

bool Baselines::is_taken_again(Baseline& baseline) {
  if (!workers_->traits().is_long_lived()) return true;
  // No --reset can reach into a stream, as it has to for a language server's `initialize`.
  const auto is_single_use = [this](const Verdict& verdict) {
    return workers_->traits().is_stream && verdict.outcome == Outcome::rejected;
  };
  // A crash is no answer, and is traced when the cases meet it.
  const auto shows_state = [&](const Verdict& verdict) {
    return verdict.failed() && !verdict.ends_process() && verdict.outcome != Outcome::crashed &&
           !is_single_use(verdict);
  };
  const std::vector<Verdict> later = repeat(
      most_tries, [&] { return runner_->run(baseline, baseline.trial(), 0, full_patience); },
      [&](const Verdict& first, const Verdict& last) { return !shows_state(first) || last.outcome == Outcome::hung; });
  if ((shows_state(later.front()) || is_single_use(later.front())) &&
      runner_->find_unique_members(baseline.input.bytes, later.front().replies.front()))
    return true;
  if (shows_state(later.front()))
    throw unsteady("the program gives another result when it gets the same input again", baseline, later);
  if (baseline.reply.includes_start && later.front().outcome == Outcome::passed)
    baseline.warm_time = std::min(later.front().replies.front().duration, baseline.reply.duration);
  return !is_single_use(later.front());
}

/// Where the output changes from run to run, the same result is one that differs only at those places.
bool Baselines::ignores_input(const Baseline& baseline, const target::Reply& to_malformed_text) {
  const Verdict verdict = oracle::judge(*reader_, baseline, {.expectation = unchanged}, {to_malformed_text});
  if (verdict.outcome == Outcome::passed) return true;
  if (baseline.again.same_result || !verdict.mismatch || to_malformed_text.code != baseline.reply.code) return false;
  const std::string second = second_output_.value_or("");
  const std::set<std::string> words = steady_words(baseline.reply.output);
  // A line of text is one place, though only a number in it may vary.
  if (!baseline.result.document && words == steady_words(second) && words != steady_words(to_malformed_text.output))
    return false;
  const compare::Comparison& comparison = reader_->comparison();
  std::vector<compare::Result> results;
  results.push_back(comparison.read(baseline.reply.output));
  results.push_back(comparison.read(second));
  const std::vector<std::string> unstable = comparison.instability(results).places;
  results.push_back(comparison.read(to_malformed_text.output));
  return !unstable.empty() && comparison.instability(results).places == unstable;
}

void Baselines::run_control(const Baseline& baseline) {
  if (!runner_->reuses_server()) workers_->refresh(0);
  const target::Reply reply = runner_->send(target::malformed_text, baseline.input.bytes);
  workers_->refresh(0);  // A long-lived process may yet die of that text.
  reader_->calibrate(reply, workers_->traits().is_stream);
  if (settings_->setup.control && leads_to_login(baseline.reply))
    throw redirected(baseline.reply, " to what looks like a login (--no-control skips this check)");
  if (settings_->setup.control && ignores_input(baseline, reply)) {
    if (reply.is_redirect()) throw redirected(baseline.reply);
    throw Untestable(
        formatted("the program gives the same result for text that is not JSON, so it does not seem to read its input\n"
                  "  it gets the input {}; --no-control skips this check",
                  way_of_input(workers_->traits(), reply)));
  }
  if (second_output_) std::string().swap(*second_output_);  // It may be large, and only the control needs it.
}

bool Baselines::holds(const Baseline& baseline, bool survival) {
  const std::vector<Verdict> later = repeat(
      most_tries, [&] { return run_again(baseline, survival); },
      [](const Verdict&, const Verdict& last) { return !last.failed(); });
  if (later.back().failed())
    throw BaselineLost(unsteady("the program's result for the fixture changed during the run", baseline, later),
                       later.back());
  return later.size() == 1;
}

void Baselines::expect_survival(const Baseline& baseline) {
  const std::vector<Verdict> later = repeat(
      most_deaths, [&] { return run_again(baseline, true); },
      [](const Verdict&, const Verdict& last) { return !last.is_death; });
  if (!later.back().is_death) return;
  const target::Reply& end = later.back().replies.front();
  throw Untestable(
      formatted("the program dies soon after it has answered the fixture as it is: {}", describe_ending(end)),
      shown_last_lines(end));
}

Untestable Baselines::unsteady(std::string_view summary, const Baseline& baseline,
                               std::span<const Verdict> later) const {
  const compare::Comparison& comparison = reader_->comparison();
  std::vector<compare::Result> results;
  results.push_back(comparison.read(baseline.reply.output));
  for (const Verdict& verdict : later) {
    const target::Reply& reply = verdict.replies.front();
    if (!reader_->is_success(reply))
      return Untestable(formatted("{}: success, and later {}; {}", summary, describe_ending(reply), state_advice),
                        shown_last_lines(reply));
    if (reply.code != baseline.reply.code) {
      return Untestable(formatted("{}: {}, and later {}; {}", summary, describe_ending(baseline.reply),
                                  describe_ending(reply), state_advice));
    }
    if (verdict.outcome == Outcome::skipped) continue;
    const std::string detail = verdict.detail.empty() ? "" : formatted(":\n  {}", verdict.detail);
    if (verdict.outcome == Outcome::invalid_output) return Untestable(std::string(summary), detail);
    // Any other oracle that compares nothing would have said the same of the first run.
    if (verdict.failed() && verdict.accepted && !verdict.mismatch)
      return Untestable(formatted("the fixture as it is {}", traits_of(verdict.outcome).effect), detail);
    results.push_back(comparison.read(reply.output));
  }
  const compare::Comparison::Instability instability = comparison.instability(results);
  std::string text(summary);
  if (!instability.places.empty()) text += formatted("\n  unstable at: {}", visible(joined(instability.places, ", ")));
  if (!instability.flags.empty()) text += formatted("\n  to leave that out, add: {}", shell_line(instability.flags));
  if (instability.flags.empty()) text += formatted("\n  {}", state_advice);
  return Untestable(text);
}

std::vector<std::string> Baselines::idle_rules() const {
  std::vector<std::string> rules = reader_->comparison().all_rules();
  std::erase_if(rules, [this](const std::string& rule) { return used_rules_.contains(rule); });
  return rules;
}

}  // namespace jostle::engine
