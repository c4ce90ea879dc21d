#include "engine/fixture_run.hpp"

#include "engine/explore.hpp"
#include "engine/session.hpp"
#include "json/minify.hpp"
#include "oracle/judge.hpp"

namespace jostle::engine {

std::size_t FixtureRun::number() const { return session_->report.fixtures.size() - 1; }
const finding::FixtureResult& FixtureRun::result() const { return session_->fixture_result(); }
std::uint64_t FixtureRun::runs() const { return session_->fixture_runs(); }
unsigned FixtureRun::jobs() const { return session_->workers.jobs(); }
void FixtureRun::count_skipped(std::uint64_t cases) { session_->fixture_result().skipped += cases; }
void FixtureRun::note(std::string_view text) { session_->note(text); }

const Origin& FixtureRun::begin(Expectation cases) {
  if (session_->workers.traits().one_line) minified_ = json::minified(fixture_->document());
  const json::Document& document = minified_ ? *minified_ : fixture_->document();
  session_->progress.expect("baseline", 3, 0);
  Origin& origin = origins_.emplace_back(
      Origin{&document, session_->baselines.establish(std::string(document.source()),
                                                      cases.same_result || session_->settings.programs.size() > 1)});
  origin.is_single_use = !session_->baselines.is_taken_again(origin.baseline);
  if (origin.is_single_use) note("the program takes the fixture only once, so it was started again for each case");
  session_->baselines.run_control(origin.baseline);
  if (const std::optional<std::string> text = redirect_note(origin.baseline)) note(*text);
  origin.agreement = programs_agree(origin.baseline);
  return origin;
}

bool FixtureRun::programs_agree(const Baseline& baseline) {
  if (session_->settings.programs.size() == 1) return false;
  const Trial trial{baseline.input, Expectation{.agreement = true}};
  const Verdict verdict = session_->confirmer.reproduce(baseline, trial);
  if (verdict.outcome != Outcome::disagreed) return true;
  Finding finding{.id = session_->ledger.id_of("fixture disagreed"), .place = fixture_->place(json::root, 0)};
  if (session_->confirmer.confirm(finding, baseline, trial, verdict, true) == Confirmer::Result::holds)
    session_->record(std::move(finding));
  note("where the programs disagree on a fixture as it is, they are not compared on its variations");
  return false;
}

std::optional<Baseline> FixtureRun::try_baseline(std::string bytes) {
  const Baseline& plain = origins_.front().baseline;
  Trial trial{json::Input{bytes}, plain.again};
  target::Reply failure;
  std::optional<Baseline> baseline = session_->baselines.try_establish(std::move(bytes), plain, &failure);
  if (baseline) return baseline;
  // It has other values than the fixture, so it is no case, but a crash on it must not be lost.
  Verdict verdict = oracle::judge(session_->reader, plain, trial, {std::move(failure)});
  if (verdict.outcome == Outcome::crashed) {
    trial.expectation = {};
    session_->flaky.add(plain, std::move(trial), std::move(verdict), 1, 1);
    note(
        "the program crashed on the fixture with other values, which is no matter of spelling; `jostle fuzz` looks for "
        "the edit");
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

End FixtureRun::explore(const Plan& plan) { return engine::explore(*session_, *fixture_, origins_, plan); }

}  // namespace jostle::engine
