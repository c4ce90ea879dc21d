#include "engine/fixture_run.hpp"

#include <array>

#include "engine/explore.hpp"
#include "engine/fixtures/comments.hpp"
#include "engine/fixtures/from_schema.hpp"
#include "engine/fixtures/single_run.hpp"
#include "engine/redirect.hpp"
#include "engine/session.hpp"
#include "json/minify.hpp"
#include "oracle/altered.hpp"
#include "oracle/judge.hpp"

namespace jostle::engine {

FixtureRun::FixtureRun(Session& session, const Fixture& fixture) : session_(&session), fixture_(&fixture) {}
FixtureRun::~FixtureRun() = default;

std::size_t FixtureRun::number() const { return session_->report.fixtures.size() - 1; }
const finding::FixtureResult& FixtureRun::result() const { return session_->fixture_result(); }
std::uint64_t FixtureRun::runs() const { return session_->fixture_runs(); }
unsigned FixtureRun::jobs() const { return session_->workers.jobs(); }
Seconds FixtureRun::time_left() const { return session_->deadline.left(); }
std::span<const std::string> FixtureRun::failed_candidates() const { return session_->failed_candidates; }
void FixtureRun::count_skipped(std::uint64_t cases) { session_->fixture_result().skipped += cases; }
void FixtureRun::note(std::string_view text) { session_->note(text); }

void FixtureRun::note_unless_service(std::string_view text) {
  if (!session_->settings.setup.is_for_service()) note(text);
}

const json::Document& FixtureRun::document_to_send() {
  if (!session_->workers.traits().one_line) return fixture_->document();
  if (fixture_->is_relaxed())
    note("the program takes each fixture as one line, so comments and trailing commas were left out");
  return minified_.emplace(json::minified(fixture_->document()));
}

const Origin& FixtureRun::begin(Expectation cases) {
  const json::Document& document = document_to_send();
  check_against_schema(*session_, document.source(), cases);
  const bool is_compared = cases.same_result || session_->settings.programs.size() > 1;
  session_->progress.expect("baseline", 3, 0);
  if (fixture_->is_relaxed() && !minified_) commented_ = std::make_unique<CommentedFixture>(*session_, *fixture_);
  Origin& origin = origins_.emplace_back(
      Origin{&document, commented_ ? commented_->establish(is_compared)
                                   : session_->baselines.establish(std::string(document.source()), is_compared)});
  origin.is_single_use = !session_->baselines.is_taken_again(origin.baseline);
  if (origin.is_single_use) note("the program takes the fixture only once, so it was started again for each case");
  session_->baselines.run_control(origin.baseline);
  if (cases.valid_output) oracle::learn_echoes(origin.baseline, session_->reader);
  if (commented_) commented_->compare_with(origin.baseline);
  if (const std::optional<std::string> text = redirect_note(origin.baseline)) note(*text);
  origin.agreement = programs_agree(origin.baseline);
  return origin;
}

Precedent FixtureRun::make_precedent() {
  const Baseline& baseline = origins_.front().baseline;
  target::Reply reply = session_->runner.send(target::malformed_text, baseline.input.bytes);
  session_->workers.refresh(0);  // A long-lived process may yet die of that text.
  return {baseline, std::move(reply)};
}

std::shared_ptr<const Coverage> FixtureRun::take_coverage() {
  if (!session_->workers.traits().shows_coverage) return nullptr;
  session_->workers.forget_edges();
  const Baseline& baseline = origins_.front().baseline;
  const Trial trial = baseline.trial();
  const std::array run{Runner::Run{&baseline, &trial, Watch::news}};
  std::shared_ptr<const Coverage> coverage;
  session_->runner.run_all(run, 0,
                           [&](std::size_t, const Verdict& verdict) { coverage = verdict.replies.front().coverage; });
  if (origins_.front().is_single_use) session_->workers.refresh(0);
  return coverage;
}

void FixtureRun::run_once(const Precedent& precedent) {
  // The runs that a baseline takes tell a refusal from the state that other fixtures have left, and name the cause.
  if (!passes_at_once(precedent)) begin({});
  ++session_->fixture_result().cases;
}

bool FixtureRun::passes_at_once(const Precedent& precedent) {
  const json::Document& document = document_to_send();
  Baseline once = session_->baselines.run_first(std::string(minified_ ? document.source() : fixture_->text()));
  const target::Reply& reply = once.reply;
  if (!session_->reader.is_success(reply)) {
    const bool may_have_reason = session_->runner.reuses_server() || (fixture_->is_relaxed() && !minified_);
    if (may_have_reason && is_refusal(*session_, once)) return false;
    throw fails_as_it_is(reply);
  }
  if (session_->workers.traits().is_long_lived()) expect_no_death(*session_, once, precedent.baseline);
  const target::Reply& refusal = precedent.to_malformed_text;
  const bool is_like_refusal = reply.code == refusal.code && reply.output == refusal.output;
  if (!session_->baselines.is_usable(once) || (is_like_refusal && session_->settings.setup.control)) return false;
  once.input.bytes = document.source();
  programs_agree(once);
  return true;
}

bool FixtureRun::programs_agree(const Baseline& baseline) {
  if (session_->settings.programs.size() == 1) return false;
  const Trial trial{baseline.input, Expectation{.agreement = true}};
  const Verdict verdict = session_->confirmer.reproduce(baseline, trial);
  if (verdict.outcome != Outcome::disagreed) return true;
  Finding finding{.id = session_->ledger.id_of("fixture disagreed"),
                  .rarity = Rarity::everyday,
                  .place = fixture_->place(json::root, 0)};
  if (session_->confirmer.confirm(finding, baseline, trial, verdict, true) == Confirmer::Result::holds)
    session_->record(std::move(finding));
  note("where the programs disagree on a fixture as it is, they are not compared on its variations");
  return false;
}

std::optional<Baseline> FixtureRun::try_baseline(std::string bytes, Seconds most_time, target::Reply& failure) {
  const Baseline& plain = origins_.front().baseline;
  Trial trial{json::Input{bytes}, plain.again};
  std::optional<Baseline> baseline = session_->baselines.try_establish(std::move(bytes), plain, &failure, most_time);
  if (baseline) return baseline;
  // It has other values than the fixture, so it is no case, but a crash on it must not be lost.
  Verdict verdict = oracle::judge(session_->reader, plain, trial, {failure});
  if (verdict.outcome == Outcome::crashed) {
    trial.expectation = {};
    session_->flaky.add(plain, std::move(trial), std::move(verdict), 1, 1);
    note_unless_service(
        "the program crashed on the fixture with other values or elements, which is no matter of spelling; `jostle "
        "fuzz` looks for the edit");
  }
  return std::nullopt;
}

const Origin* FixtureRun::add_origin(Origin origin) {
  origin.parent = &origins_.front();
  origin.agreement = origin.parent->agreement;
  origin.is_single_use = origin.parent->is_single_use;
  if (!session_->confirmer.is_steady(origin.baseline, origin.agreement)) return nullptr;
  return &origins_.emplace_back(std::move(origin));
}

void FixtureRun::for_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  session_->workers.in_parallel(0, count, [&](std::size_t index, Job) {
    work(index);
    return true;
  });
}

End FixtureRun::explore(const Plan& plan) {
  const End end = engine::explore(*session_, *fixture_, origins_, plan);
  if (commented_) commented_->restore_in_findings();
  return end;
}

}  // namespace jostle::engine
