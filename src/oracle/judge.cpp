#include "oracle/judge.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "target/rpc.hpp"

namespace jostle::oracle {

void Judge::calibrate(const target::Reply& to_malformed_text, bool is_stream) {
  refusals_.calibrate(to_malformed_text);
  outlives_refusals_ =
      is_stream && (to_malformed_text.succeeded() || to_malformed_text.ending == target::Ending::silent);
}

/// A JSON-RPC error is a refusal, unless it is the answer to the fixture too.
bool Judge::takes(const Baseline& baseline, const target::Reply& reply) const {
  return accepts(reply) && (!target::is_rpc_error(reply.output) || target::is_rpc_error(baseline.reply.output));
}

bool Judge::accepts(const target::Reply& reply) const {
  return reply.succeeded() && !refusals_.says_no(reply) && !refusals_.crash_in(reply);
}

Verdict Judge::judge(const Baseline& baseline, std::size_t input_size, Expectation expectation,
                     std::vector<target::Reply> replies) const {
  Verdict verdict{.replies = std::move(replies)};
  verdict.accepted = takes(baseline, verdict.replies.front());
  if (verdict.accepted) {
    judge_success(verdict, baseline, expectation);
  } else {
    judge_failure(verdict, input_size, expectation);
  }
  if (verdict.replies.size() > 1 && verdict.outcome == Outcome::passed) judge_agreement(verdict, baseline);
  return verdict;
}

void Judge::judge_failure(Verdict& verdict, std::size_t input_size, Expectation expectation) const {
  const target::Reply& reply = verdict.replies.front();
  if (reply.ending == target::Ending::timed_out) {
    verdict.outcome = Outcome::hung;
    return;
  }
  if (reply.ending == target::Ending::flooded) {
    // An honest answer to a large input may be larger still. To a small one, it is a loop that prints.
    verdict.outcome = input_size > max_bytes_ / 1024 ? Outcome::skipped : Outcome::hung;
    return;
  }
  const auto crash = refusals_.crash_in(reply);
  // Where any refusal is a finding, a program that catches nothing need not get one for each class of exception.
  const bool just_refuses = expectation.same_result && refusals_.refuses_by_exception() && !has_crash_rules_;
  if (crash && (crash->fatal || !just_refuses)) {
    verdict.outcome = Outcome::crashed;
    verdict.detail = crash->signature();
  } else if (outlives_refusals_ && reply.ending == target::Ending::exited && reply.code != 0 &&
             !refusals_.says_no(reply)) {
    // A stream that goes on after malformed text has a way to refuse, and ending is not it.
    verdict.outcome = Outcome::crashed;
    verdict.detail = formatted("exit {}", reply.code);  // Part of the id, so not describe_ending().
  } else if (expectation.same_result) {
    verdict.outcome = Outcome::rejected;
  }
  verdict.is_death = verdict.outcome == Outcome::crashed && reply.ending != target::Ending::answered;
}

void Judge::judge_success(Verdict& verdict, const Baseline& baseline, Expectation expectation) const {
  const std::string& output = verdict.replies.front().output;
  if (expectation.refusal) {
    verdict.outcome = Outcome::not_rejected;
    return;
  }
  if (!expectation.same_result && !expectation.valid_output) return;
  if (const int status = verdict.replies.front().code; expectation.same_result && status != baseline.reply.code) {
    // Only HTTP has more than one way to succeed.
    verdict.outcome = Outcome::changed;
    verdict.mismatch = {.place = "status",
                        .before = describe_ending(baseline.reply),
                        .after = describe_ending(verdict.replies.front())};
    return;
  }
  if (output == baseline.reply.output) return;
  const compare::Result result = comparison_.read(output);
  if (!result.problem.empty()) {
    verdict.outcome = result.beyond_limits ? Outcome::skipped : Outcome::invalid_output;
    verdict.detail = result.problem;
  } else if (expectation.same_result) {
    verdict.mismatch = comparison_.compare(baseline.result, result);
    if (verdict.mismatch) verdict.outcome = Outcome::changed;
  }
}

void Judge::judge_agreement(Verdict& verdict, const Baseline& baseline) const {
  const std::vector<target::Reply>& replies = verdict.replies;
  std::vector<compare::Result> results;
  std::vector<bool> taken;
  results.reserve(replies.size());
  for (const target::Reply& reply : replies) {
    taken.push_back(taken.empty() ? verdict.accepted : takes(baseline, reply));
    results.push_back(taken.back() ? comparison_.read(reply.output) : compare::Result());
    if (results.back().beyond_limits || reply.ending == target::Ending::flooded) return;
  }
  const auto agree = [&](unsigned first, unsigned second) {
    if (!taken[first] || !taken[second]) return taken[first] == taken[second];
    if (!results[first].problem.empty() || !results[second].problem.empty())
      return replies[first].output == replies[second].output;
    auto mismatch = comparison_.compare(results[first], results[second]);
    if (!mismatch) return true;
    if (!verdict.mismatch) verdict.mismatch = std::move(mismatch);
    return false;
  };
  // A camp's number is its first program's.
  std::vector<unsigned> camps;
  for (unsigned program = 0; program < replies.size(); ++program) {
    unsigned camp = 0;
    while (camp < program && (camps[camp] != camp || !agree(camp, program))) ++camp;
    camps.push_back(camp);
  }
  if (std::ranges::max(camps) == 0) return;
  verdict.outcome = Outcome::disagreed;
  verdict.camps = std::move(camps);
}

}  // namespace jostle::oracle
