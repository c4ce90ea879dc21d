#include "engine/fixture_comments.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "engine/fixture_failure.hpp"
#include "oracle/judge.hpp"

namespace jostle::engine {

CommentedFixture::CommentedFixture(Session& session, const Fixture& fixture)
    : session_(&session), fixture_(&fixture), written_(session.baselines.run_first(std::string(fixture.text()))) {
  if (session.reader.is_success(written_.reply) || !session.runner.reuses_server() || !is_refusal(session, written_))
    return;
  // The cases of another fixture may have spoilt the server.
  session.workers.refresh(0);
  written_ = session.baselines.run_first(std::string(fixture.text()));
}

Baseline CommentedFixture::establish(bool is_compared) {
  try {
    return session_->baselines.establish(std::string(fixture_->document().source()), is_compared);
  } catch (const Untestable& problem) {
    if (!session_->reader.is_success(written_.reply))
      fail_as_written(describe_ending(written_.reply),
                      "it cannot be tested without comments and trailing commas either");
    const std::string summary = problem.summary();
    throw Untestable(formatted("the file has {}, and cases are made from it without comments and trailing commas; in "
                               "that form, {}",
                               first_extra(), summary),
                     std::string(problem.what()).substr(summary.size()));
  }
}

void CommentedFixture::compare_with(const Baseline& strict) {
  written_.again = strict.again;
  const Verdict verdict = judge_against(strict, written_.reply);
  if (!verdict.failed()) return;
  constexpr std::string_view advice = "it takes the fixture without comments and trailing commas, so remove those";
  if (!verdict.accepted) fail_as_written(describe_ending(written_.reply), advice);
  if (verdict.outcome == Outcome::invalid_output) {
    // An output may have them too, if it repeats the input.
    target::Reply reply = written_.reply;
    reply.output = json::strict_form(reply.output);
    if (judge_against(strict, std::move(reply)).outcome == Outcome::invalid_output)
      fail_as_written("its output is invalid", advice);
  }
  if (strict.again.same_result) {
    session_->note(
        "the result depends on a fixture's comments or trailing commas, so its cases, which have none, were compared "
        "with the result without them");
  }
}

Verdict CommentedFixture::judge_against(const Baseline& strict, target::Reply reply) const {
  return oracle::judge(session_->reader, strict, written_.trial(), {std::move(reply)});
}

void CommentedFixture::restore_in_findings() {
  for (const std::string& id : session_->fixture_result().finding_ids) {
    Finding* const finding = session_->ledger.find(id);
    if (finding != nullptr && finding->baseline == fixture_->document().source()) restore_in(*finding);
  }
}

void CommentedFixture::restore_in(Finding& finding) {
  // The comments could be why the text is refused or another program disagrees, and not the edit.
  const Expectation expected = finding.expectation;
  if (expected.refusal || expected.malformed || expected.agreement || !session_->baselines.is_usable(written_)) return;
  // The repeats that these need would cost more than the comments are worth.
  if (finding.verdict.outcome == Outcome::hung || !finding.before.empty() || session_->confirmer.needs_many_runs())
    return;
  std::optional<std::string> input = json::with_same_edit(written_.input.bytes, finding.input.bytes);
  if (!input) return;
  Trial trial{json::Input{std::move(*input), finding.input.cuts}, expected};
  Verdict verdict;
  for (unsigned repeat = 0; repeat < finding.attempts; ++repeat) {
    if (session_->deadline.is_over()) return;
    verdict = session_->runner.run_alone(written_, trial);
    if (!verdict.same_failure(finding.verdict)) return;
  }
  if (!session_->confirmer.is_steady(written_, false)) return;
  finding.reproduced = finding.attempts;
  finding.set_evidence(written_, std::move(trial), std::move(verdict));
}

std::string CommentedFixture::first_extra() const {
  const std::string_view text = fixture_->text();
  const std::string_view strict = fixture_->document().source();
  const auto offset = static_cast<std::size_t>(std::ranges::mismatch(text, strict).in1 - text.begin());
  const Position position = position_of(text, offset);
  return formatted("a {} at {}:{}", text[offset] == ',' ? "trailing comma" : "comment", position.line, position.column);
}

void CommentedFixture::fail_as_written(std::string_view how, std::string_view without) const {
  throw Untestable(formatted("the program fails on the fixture as it is: {}\n  the file has {}, which is not JSON; {}",
                             how, first_extra(), without),
                   last_words(written_.reply));
}

}  // namespace jostle::engine
