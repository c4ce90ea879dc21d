// The table of oracles, and all that reads it.
#include <algorithm>
#include <array>

#include "oracle/judge.hpp"
#include "oracle/oracle.hpp"

namespace jostle::oracle {

Oracle hung, skipped, crashed, rejected, not_rejected, invalid_output, changed, disagreed;

namespace {

struct Row {
  Outcome outcome;
  Oracle* oracle;
  OutcomeTraits traits;
};

using enum Grouping;
using enum Harm;

/// The first oracle that sees its outcome decides.
constexpr auto rows = std::to_array<Row>({
    {Outcome::hung, hung, {50, none, breakdown, "hangs the program"}},
    {Outcome::skipped, skipped, {}},
    {Outcome::crashed, crashed, {40, by_detail, breakdown, "crashes the program"}},
    {Outcome::rejected, rejected, {70, by_input, no_answer, "gets valid input refused"}},
    {Outcome::not_rejected, not_rejected, {30, by_input, wrong_answer, "is not refused"}},
    {Outcome::invalid_output, invalid_output, {60, by_input, no_answer, "makes the output invalid"}},
    {Outcome{"changed"}, changed, {10, by_input, wrong_answer, "changes the result"}},
    {Outcome::disagreed, disagreed, {20, by_input, wrong_answer, "makes the programs disagree"}},
});

/// Reading an output is most of the cost of judging, so it is done once, and only if it could matter.
bool does_output_matter(const Baseline& baseline, Expectation expected, const target::Reply& reply) {
  const bool is_asked_for = expected.same_result ? reply.code == baseline.reply.code : expected.valid_output;
  return is_asked_for && !expected.refusal && !reply.needs_no_output() && reply.output != baseline.reply.output;
}

/// Gives the verdict the first outcome that an oracle sees.
void ask_oracles(const Observation& seen, Verdict& verdict) {
  for (const Row& row : rows) {
    std::optional<Evidence> evidence = row.oracle(seen);
    if (!evidence) continue;
    verdict.outcome = row.outcome;
    verdict.is_death =
        row.outcome == Outcome::crashed && seen.reply().ending != target::Ending::answered && !seen.reply().succeeded();
    verdict.mismatch = std::move(evidence->mismatch);
    verdict.detail = std::move(evidence->detail);
    verdict.former_detail = std::move(evidence->former_detail);
    verdict.camps = std::move(evidence->camps);
    return;
  }
}

}  // namespace

Verdict judge(const Reader& reader, const Baseline& baseline, const Trial& trial, std::vector<target::Reply> replies) {
  Verdict verdict;
  verdict.replies = std::move(replies);
  verdict.accepted = reader.is_acceptance(baseline, verdict.replies.front());
  Observation seen{trial, baseline, verdict.replies, reader, verdict.accepted, nullptr};
  if (seen.accepted && does_output_matter(baseline, trial.expectation, seen.reply())) {
    const compare::Result result = reader.comparison().read(seen.reply().output);
    seen.result = &result;
    ask_oracles(seen, verdict);
  } else {
    ask_oracles(seen, verdict);
  }
  return verdict;
}

const OutcomeTraits& traits_of(Outcome outcome) {
  static constexpr OutcomeTraits of_a_pass{.rank = 1000};
  const auto* const row = std::ranges::find(rows, outcome, &Row::outcome);
  return row != rows.end() ? row->traits : of_a_pass;
}

std::optional<Outcome> failure_named(std::string_view name) {
  const auto* const row = std::ranges::find(rows, Outcome{name}, &Row::outcome);
  if (row == rows.end() || row->outcome == Outcome::skipped) return std::nullopt;
  return row->outcome;
}

}  // namespace jostle::oracle
