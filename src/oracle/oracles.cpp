// The table of oracles, and all that reads it.
#include <algorithm>
#include <array>

#include "oracle/judge.hpp"
#include "oracle/oracle.hpp"

namespace jostle::oracle {

Oracle hung, skipped, crashed, rejected, not_rejected, invalid_output, changed, disagreed;
Oracle suspect, lenient, altered, slow;

namespace {

struct Row {
  Outcome outcome;
  Oracle* oracle;
  OutcomeTraits traits;
  Hint hint = Hint::none;
};

using enum Grouping;
using enum Harm;

/// The first oracle that sees its outcome decides.
constexpr auto rows = std::to_array<Row>({
    {Outcome::hung, hung, {50, none, breakdown, "hangs the program"}},
    {Outcome::skipped, skipped, {}},
    {Outcome::crashed, crashed, {40, by_detail, breakdown, "crashes the program"}},
    {Outcome::rejected, rejected, {70, by_input, no_answer, "makes the program refuse valid input"}},
    {Outcome::not_rejected, not_rejected, {30, by_input, wrong_answer, "is not refused"}},
    {Outcome::invalid_output, invalid_output, {60, by_input, no_answer, "makes the output invalid"}},
    {Outcome{"changed"}, changed, {10, by_input, wrong_answer, "changes the result"}},
    {Outcome::disagreed, disagreed, {20, by_input, wrong_answer, "makes the programs disagree"}},
    {Outcome::suspect,
     suspect,
     {82, by_detail, no_answer, "is refused with what looks like an internal error"},
     Hint::suspect},
    {Outcome::lenient, lenient, {86, none, wrong_answer, "is accepted"}, Hint::lenient},
    {Outcome::altered, altered, {35, by_detail, wrong_answer, "comes back altered"}, Hint::altered},
    {Outcome::slow, slow, {84, none, breakdown, "makes the program slow"}, Hint::slow},
});

/// Reading an output is most of the cost of judging, so it is done once, and only if it could matter.
bool does_output_matter(const Baseline& baseline, Expectation expected, const target::Reply& reply) {
  const bool is_asked_for = expected.same_result ? reply.code == baseline.reply.code : expected.valid_output;
  return is_asked_for && !expected.refusal && !reply.needs_no_output() && reply.output != baseline.reply.output;
}

bool is_rule(const Row& row, Expectation expected) {
  return row.hint == Hint::none || row.hint == expected.hint || (row.hint == Hint::altered && expected.keeps);
}

void add_evidence(Verdict& verdict, Outcome outcome, Evidence evidence, const Observation& seen) {
  const target::Reply& reply = seen.reply();
  verdict.outcome = outcome;
  verdict.is_death =
      outcome == Outcome::crashed && reply.ending != target::Ending::answered && !reply.leaves_it_running();
  verdict.mismatch = std::move(evidence.mismatch);
  verdict.detail = std::move(evidence.detail);
  verdict.camps = std::move(evidence.camps);
  verdict.former_detail = std::move(evidence.former_detail);
  verdict.cause = std::move(evidence.cause);
  verdict.schema_rule = std::move(evidence.schema_rule);
  verdict.rarity_reason = std::move(evidence.rarity_reason);
  verdict.rule = std::move(evidence.rule);
  verdict.operation = evidence.operation.empty() ? reply.operation : evidence.operation;
  if (verdict.failed()) verdict.error_line = seen.reader.refusals().error_line(reply, seen.baseline.reply);
}

/// Gives the verdict the first outcome that an oracle sees.
void ask_oracles(const Observation& seen, Verdict& verdict) {
  for (const Row& row : rows) {
    if (!is_rule(row, seen.trial.expectation)) continue;
    if (std::optional<Evidence> evidence = row.oracle(seen))
      return add_evidence(verdict, row.outcome, std::move(*evidence), seen);
  }
}

}  // namespace

Verdict judge(const Reader& reader, const Baseline& baseline, const Trial& trial, std::vector<target::Reply> replies) {
  Verdict verdict;
  verdict.replies = std::move(replies);
  verdict.accepted = reader.is_acceptance(baseline, verdict.replies.front());
  Observation seen{trial, baseline, verdict.replies, reader, verdict.accepted, nullptr};
  if (seen.accepted && does_output_matter(baseline, trial.expectation, seen.reply())) {
    const compare::Result result = reader.comparison().read_in_place(seen.reply().output);
    seen.result = &result;
    ask_oracles(seen, verdict);
  } else {
    ask_oracles(seen, verdict);
  }
  return verdict;
}

std::optional<Verdict> hint_in(const Reader& reader, const Baseline& baseline, const Trial& trial,
                               const Verdict& passed) {
  const Observation seen{trial, baseline, passed.replies, reader, passed.accepted, nullptr};
  for (const Row& row : rows) {
    std::optional<Evidence> evidence = row.hint == Hint::none ? std::nullopt : row.oracle(seen);
    if (!evidence) continue;
    Verdict verdict{.accepted = passed.accepted};
    add_evidence(verdict, row.outcome, std::move(*evidence), seen);
    return verdict;
  }
  return std::nullopt;
}

Hint hint_of(Outcome outcome) {
  const auto* const row = std::ranges::find(rows, outcome, &Row::outcome);
  return row != rows.end() ? row->hint : Hint::none;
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
