#include "engine/diagnosis/failures.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "engine/diagnosis/slow_by_size.hpp"
#include "engine/redirect.hpp"
#include "engine/reply_table.hpp"
#include "engine/unique/unrepeatable.hpp"

namespace jostle::engine {
namespace {

constexpr int most_idle_traces = 4;

/// How many other ways to die a search may meet before it gives up on the one that was seen.
constexpr std::size_t spare_groups = 3;

constexpr std::uint64_t after_all_cases = UINT64_MAX;
constexpr std::size_t most_unexamined = 16;
constexpr std::size_t most_repeated_refusals = 32;

}  // namespace

Failures::Failures(Session& session, const Fixture& fixture, const std::deque<Origin>& origins)
    : session_(&session),
      origins_(&origins),
      history_(session.workers.traits(), session.workers.jobs()),
      diagnosis_(session, fixture),
      selector_(session, diagnosis_),
      splitter_(session, diagnosis_),
      hints_(session, diagnosis_),
      tracer_(session, origins.front().baseline, history_),
      vanished_(session, fixture, origins.front(), diagnosis_, history_) {}

Exploring Failures::add(Failure failure, std::optional<Verdict> death_before) {
  const CaseId& id = failure.sent.id;
  const bool waits = id.source->as_broad() != nullptr;
  // Another job may have met the dead server before this case was seen to be what killed it.
  if (session_->workers.traits().is_server && failure.verdict.is_death)
    std::erase_if(due_,
                  [&](const Failure& other) { return other.is_before && other.verdict.same_failure(failure.verdict); });
  std::vector<Failure>& list = waits ? waiting_ : due_;
  if (death_before) list.push_back({failure.sent, failure.origin, std::move(*death_before), true});
  Need need = failure.verdict.failed() ? Need::diagnosis : Need::nothing;
  if (need == Need::diagnosis && !waits) need = selector_.need_of(id.source->expand(id), failure.verdict);
  // After a hang, the next cases may be ones to leave out.
  const bool is_urgent = need == Need::diagnosis || failure.verdict.outcome == Outcome::hung || death_before;
  if (waits || need == Need::mention) trim_replies(failure.verdict);
  if (need != Need::nothing) list.push_back(std::move(failure));
  return is_urgent && !waits ? Exploring::pauses : after_pass();
}

bool Failures::should_repeat_refusal(const std::string& wording) const {
  const target::Traits& traits = session_->workers.traits();
  if (traits.is_long_lived() || traits.is_function) return false;
  const auto known = repeated_refusals_.find(wording);
  if (known == repeated_refusals_.end()) return repeated_refusals_.size() < most_repeated_refusals;
  // A bare status may stand for any reason.
  return wording.find(':') == std::string::npos && known->second < most_repeated_refusals;
}

void Failures::add_refusal(const Sent& sent, const std::string& wording) {
  ++repeated_refusals_[wording];
  due_refusals_.emplace_back(sent, wording);
}

/// If the case gets another reply now, this looks for an earlier one that gets the fixture refused in its place.
Cases Failures::examine_refusal(const Sent& sent, const std::string& wording) {
  if (session_->deadline.is_over()) return Cases::valid;
  const Case refused = sent.id.source->expand(sent.id);
  const Baseline& baseline = refused.origin->baseline;
  Verdict again;
  try {
    again = session_->runner.run_alone(baseline, refused.trial());
  } catch (const target::Throttled&) {
    return Cases::valid;  // The next case meets that too, and ends the run.
  }
  if (again.failed()) due_.push_back({sent, refused.origin, again});
  if (again.outcome != Outcome::passed ||
      (!again.accepted && words_of(*session_, baseline, again, Answer::rejected).wording == wording))
    return Cases::valid;
  const Failure of_fixture{{.number = sent.number, .job = sent.job},
                           &origins_->front(),
                           {.outcome = Outcome::rejected, .replies = std::move(again.replies)}};
  return explain(of_fixture).value_or(Cases::valid);
}

/// Sends the fixture right after the cases, and to the process that has had them, before a fresh one takes its place.
void Failures::check_state(Job job) {
  const Origin& origin = origins_->front();
  const bool has_had_cases = std::ranges::count(history_.cases(), job, &Sent::job) > 0 || job == 0;
  if (origin.is_single_use || !has_had_cases) return;
  Verdict verdict = session_->runner.run(origin.baseline, origin.baseline.trial(), job, full_patience);
  expect_no_new_redirect(origin.baseline, verdict);
  const Sent sent{.number = after_all_cases, .job = job};
  if (auto death = session_->runner.death_before(origin.baseline, verdict))
    due_.push_back({sent, &origin, std::move(*death), true});
  if (!verdict.failed()) return;
  due_.push_back({sent, &origin, std::move(verdict)});
  session_->workers.refresh(job);
}

Cases Failures::examine_due() {
  // A case that another job sent after a refusal could get the repetition refused too.
  const bool may_be_spoilt = !due_refusals_.empty() && session_->workers.jobs() > 1;
  if (checks_every_case_ || may_be_spoilt || (!due_.empty() && session_->workers.traits().is_long_lived()))
    check_state(0);
  return examine();
}

void Failures::check_baselines() {
  // A process may yet die of the last cases. The wait for the first job serves for the others.
  for (Job job = 0; job < session_->workers.jobs_at_start(); ++job) {
    const Seconds time = job == 0 ? target::lingering_time : Seconds(0);
    if (auto death = session_->runner.await_death(origins_->front().baseline, job, time))
      due_.push_back({{.number = after_all_cases, .job = job}, &origins_->front(), std::move(*death), true});
  }
  const target::Traits& traits = session_->workers.traits();
  const std::size_t failures = due_.size();
  for (Job job = 0; job < (traits.is_stream ? session_->workers.jobs() : 1); ++job) check_state(job);
  const bool is_first_checked = !origins_->front().is_single_use && due_.size() == failures;
  for (const Origin& origin : *origins_) {
    if (is_first_checked && &origin == &origins_->front()) continue;
    if (diagnosis_.unless_unstable(origin, [&] { session_->confirmer.check_baseline(origin.baseline); })) continue;
    std::erase_if(due_, [&](const Failure& failure) { return !failure.is_before && failure.origin == &origin; });
  }
}

Cases Failures::examine_rest() {
  const bool has_kept_cases = are_waiting();
  const bool checked_every_case = checks_every_case_;
  std::ranges::move(std::exchange(waiting_, {}), std::back_inserter(due_));
  try {
    check_baselines();
  } catch (const target::Throttled&) {
    if (!due_.empty()) throw;
  }
  if (examine() == Cases::spoilt && (has_kept_cases || checks_every_case_ != checked_every_case)) return Cases::spoilt;
  splitter_.diagnose();
  being_split_.clear();
  return Cases::valid;
}

/// It goes through all of them whatever vanishes, since there may be no time to run the cases again.
Cases Failures::examine() {
  Cases cases = Cases::valid;
  for (const auto& [sent, wording] : std::exchange(due_refusals_, {}))
    cases = std::max(cases, examine_refusal(sent, wording));
  std::ranges::stable_sort(due_, {}, [](const Failure& failure) { return failure.sent.number; });
  std::vector<Failure> deaths;
  for (const Failure& failure : due_) {
    const Source* const source = failure.sent.id.source;
    if (!failure.is_before && source != nullptr && comes_again(failure.sent.id, failure.verdict)) {
      if (source->as_broad() != nullptr) being_split_.push_back(failure);
    } else if (session_->workers.traits().is_long_lived() && failure.verdict.is_death) {
      if (!failure.is_before && source != nullptr) history_.remember(failure.sent);
      deaths.push_back(failure);
    } else {
      cases = std::max(cases, account_for(failure));
    }
  }
  std::erase_if(deaths, [this](const Failure& death) { return vanished_.is_explained(death.verdict); });
  const bool has_killers = !deaths.empty() && trace(deaths);
  for (const Failure& death : deaths) {
    // A log may be cut short when its program dies beside other cases, and then has no frames.
    const bool may_be_cut = has_killers && death.verdict.replies.front().ending == target::Ending::dropped &&
                            death.verdict.detail.find(" in ") == std::string::npos;
    if (!may_be_cut && !is_explained(death.verdict)) cases = std::max(cases, account_for(death));
  }
  due_.clear();
  if (cases == Cases::spoilt) session_->workers.use_one_job();
  return cases;
}

/// Returns nothing if the failure belongs to no finding.
std::optional<Cases> Failures::explain(const Failure& vanished) {
  const auto examine = [this](const CaseId& id, const Verdict& failure) {
    return failure.is_death && session_->workers.traits().is_long_lived() ? examine_killer(id)
                                                                          : comes_again(id, failure);
  };
  if (!vanished_.explain(vanished, examine)) return std::nullopt;
  // Only the fixture's refusal shows that the cases were refused too, unless their results are compared.
  const bool were_cases_unjudged =
      vanished.sent.id.source == nullptr && vanished.verdict.outcome == Outcome::rejected && !tracer_.has_broad_cases();
  return were_cases_unjudged && !std::exchange(checks_every_case_, true) ? Cases::spoilt : Cases::valid;
}

Cases Failures::account_for(const Failure& vanished) {
  if (const std::optional<Cases> cases = explain(vanished)) return *cases;
  const Verdict& verdict = vanished.verdict;
  const Source* const source = vanished.sent.id.source;
  const Baseline& baseline = vanished.origin->baseline;
  if (keep_if_unrepeatable(*session_, baseline, vanished_.trial_of(vanished), verdict)) return Cases::valid;
  // The short timeout, or the other jobs, can make a program seem to hang without its being at fault.
  const bool is_hang_of_case = verdict.outcome == Outcome::hung && source != nullptr && source->as_broad() == nullptr;
  if (is_hang_of_case && !has_had_whole_timeout(*session_, verdict)) return Cases::valid;
  const bool was_alone = source == nullptr && !session_->workers.traits().is_long_lived();
  if (was_alone || session_->workers.jobs() == 1) {
    session_->confirmer.record_flaky(baseline, vanished_.trial_of(vanished), verdict);
    return Cases::valid;
  }
  if (is_hang_of_case || verdict.outcome == Outcome::crashed)
    session_->flaky.add(baseline, vanished_.trial_of(vanished), verdict);
  if (is_hang_of_case) return Cases::valid;
  session_->has_failed_in_parallel = true;
  return Cases::spoilt;
}

bool Failures::comes_again(const CaseId& id, const Verdict& failure) {
  if (id.source->as_broad() != nullptr)
    return splitter_.keep_without_running(id, failure) || splitter_.keep_if_failing(id, false);
  return selector_.examine(id.source->expand(id), failure);
}

/// Returns whether the case fails by itself.
bool Failures::examine_killer(const CaseId& killer) {
  if (killer.source->as_broad() != nullptr) return splitter_.keep_if_failing(killer, true);
  std::optional<Verdict> death = selector_.examine_killer(killer);
  if (death) explained_deaths_.push_back(std::move(*death));
  return death.has_value();
}

bool Failures::is_explained(const Verdict& death) const {
  return is_among(explained_deaths_, death) || splitter_.shows(death);
}

/// Looks for single cases that the program dies of, and returns whether there are any.
bool Failures::trace(std::span<const Failure> deaths) {
  const auto are_explained = [&] {
    return std::ranges::all_of(deaths, [this](const Failure& death) { return is_explained(death.verdict); });
  };
  const bool is_broad = tracer_.has_broad_cases();
  if (is_broad && are_explained()) return true;
  if (idle_traces_ == most_idle_traces) {
    session_->note("further deaths of the program were not traced to a single case");
    return !explained_deaths_.empty();
  }
  const std::size_t places = diagnosis_.places();
  std::size_t groups = 0;
  std::size_t killers = 0;
  tracer_.trace([&](std::span<const CaseId> group) {
    ++groups;
    if (group.size() == 1 && examine_killer(group.front())) {
      ++killers;
      history_.forget(group.front());
    }
    return is_broad || (groups < deaths.size() + spare_groups && (killers < deaths.size() || !are_explained()));
  });
  if (diagnosis_.places() == places) ++idle_traces_;
  return killers > 0;
}

bool Failures::keep_unexamined(Unexamined kept) {
  const bool has_server_gone = kept == Unexamined::last_requests;
  bool has_any = false;
  std::size_t count = 0;
  for (const std::vector<Failure>* list : {&being_split_, &due_, &waiting_}) {
    for (const Failure& failure : *list) {
      const Verdict& verdict = failure.verdict;
      has_any = true;
      const bool is_crash_or_hang = verdict.outcome == Outcome::crashed || verdict.outcome == Outcome::hung;
      const bool is_wanted = is_crash_or_hang || (kept == Unexamined::all && !session_->has_failed());
      if (!is_wanted || session_->ledger.shows(verdict) || count++ >= most_unexamined) continue;
      // Any of the requests that were open when a server went may be the cause, and so may the ones just before.
      Failure seen = failure;
      seen.is_before = seen.is_before || has_server_gone;
      if (has_server_gone) {
        session_->flaky.add_apart(failure.origin->baseline, vanished_.trial_of(seen), verdict);
      } else {
        session_->flaky.add(failure.origin->baseline, vanished_.trial_of(seen), verdict, 1, 1);
      }
    }
  }
  if (count > 0 || !has_server_gone || history_.cases().empty()) return has_any;
  const Failure end{{.number = after_all_cases},
                    &origins_->front(),
                    {.outcome = Outcome::crashed,
                     .replies = {{.ending = target::Ending::dropped}},
                     .detail = "the server has gone away"},
                    true};
  session_->flaky.add_apart(end.origin->baseline, vanished_.trial_of(end), end.verdict);
  return true;
}

std::string Failures::keep_last_runs(const Verdict& failure) {
  const Baseline& baseline = origins_->front().baseline;
  const auto [inputs, has_first_failure] = session_->runner.last_runs().suspects_for(baseline, failure.replies.front());
  if (inputs.empty()) return "";
  session_->flaky.add_apart(baseline, {baseline.input, baseline.again, inputs}, failure);
  std::string lines;
  for (const json::Input& input : inputs) {
    const bool has_met_it = has_first_failure && &input == &inputs.back();
    lines += formatted("\n  {}: {}", has_met_it ? "the first to fail so" : "sent just before",
                       shown_start(trimmed(input.bytes)));
  }
  return lines;
}

}  // namespace jostle::engine
