#include "engine/failures.hpp"

#include <algorithm>
#include <utility>

namespace jostle::engine {
namespace {

constexpr int most_idle_traces = 4;

/// How many other ways to die a search may meet before it gives up on the one that was seen.
constexpr std::size_t spare_groups = 3;

}  // namespace

Failures::Failures(Session& session, const Fixture& fixture, const std::deque<Origin>& origins)
    : session_(&session),
      origins_(&origins),
      diagnosis_(session, fixture),
      selector_(session, diagnosis_),
      splitter_(session, diagnosis_),
      tracer_(session, origins.front().baseline) {}

Exploring Failures::add(Failure failure, std::optional<Verdict> death_before) {
  const bool waits = failure.id.source->as_broad() != nullptr;
  // Another job may have met the dead server before this case was seen to be what killed it.
  if (session_->workers.traits().is_server && failure.verdict.is_death)
    std::erase_if(due_, [](const Failure& other) { return other.is_before; });
  std::vector<Failure>& list = waits ? waiting_ : due_;
  if (death_before) list.push_back({failure.number, failure.id, failure.origin, std::move(*death_before), true});

  Need need = failure.verdict.failed() ? Need::diagnosis : Need::nothing;
  if (need == Need::diagnosis && !waits)
    need = selector_.need_of(failure.id.source->expand(failure.id), failure.verdict);
  // After a hang, the next cases may be ones to leave out.
  const bool is_urgent = need == Need::diagnosis || failure.verdict.outcome == Outcome::hung || death_before;
  if (waits || need == Need::mention) trim_replies(failure.verdict);
  if (need != Need::nothing) list.push_back(std::move(failure));
  return is_urgent && !waits ? Exploring::pauses : Exploring::goes_on;
}

Cases Failures::examine_due() { return examine(std::exchange(due_, {})); }

Cases Failures::examine_rest() {
  const bool had_waiting = are_waiting();
  std::vector<Failure> failures = std::exchange(waiting_, {});
  // The last cases may have doomed a process too. The wait for the first job serves for the others.
  for (Job job = 0; job < session_->workers.jobs_at_start(); ++job) {
    const Seconds time = job == 0 ? target::lingering_time : Seconds(0);
    if (auto death = session_->runner.await_death(origins_->front().baseline, job, time))
      failures.push_back({.number = UINT64_MAX, .verdict = std::move(*death), .is_before = true});
  }
  for (const Origin& origin : *origins_) {
    if (diagnosis_.unless_unstable(origin, [&] { session_->confirmer.check_baseline(origin.baseline); })) continue;
    std::erase_if(failures, [&](const Failure& failure) { return !failure.is_before && failure.origin == &origin; });
  }
  if (examine(std::move(failures)) == Cases::spoilt && had_waiting) return Cases::spoilt;
  splitter_.diagnose();
  return Cases::valid;
}

/// It goes through all of them whatever vanishes, since there may be no time to run the cases again.
Cases Failures::examine(std::vector<Failure> failures) {
  std::ranges::stable_sort(failures, {}, &Failure::number);
  Cases cases = Cases::valid;
  const auto account_for = [&](const Verdict& vanished) {
    if (session_->workers.jobs() == 1) return session_->confirmer.record_flaky(vanished);
    cases = Cases::spoilt;
  };
  std::vector<Verdict> deaths;
  for (Failure& failure : failures) {
    if (!failure.is_before && comes_again(failure)) continue;
    if (session_->workers.traits().is_long_lived() && failure.verdict.is_death) {
      if (!failure.is_before) tracer_.remember(failure.id);
      deaths.push_back(std::move(failure.verdict));
    } else {
      account_for(failure.verdict);
    }
  }
  if (!deaths.empty() && !trace(deaths)) {
    for (const Verdict& death : deaths) account_for(death);
  }
  if (cases == Cases::spoilt) session_->workers.use_one_job();
  return cases;
}

bool Failures::comes_again(const Failure& failure) {
  if (failure.id.source->as_broad() != nullptr) return splitter_.keep_if_failing(failure.id, false);
  return selector_.examine(failure.id.source->expand(failure.id), failure.verdict);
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

/// Returns whether the deaths are accounted for.
bool Failures::trace(std::span<const Verdict> deaths) {
  if (idle_traces_ == most_idle_traces) {
    session_->note("further deaths of the program were not looked into");
    return true;
  }
  const auto are_explained = [&] {
    return std::ranges::all_of(deaths, [this](const Verdict& death) { return is_explained(death); });
  };
  const bool is_broad = tracer_.has_broad_cases();
  if (is_broad && are_explained()) return true;
  const std::size_t places = diagnosis_.places();
  std::size_t groups = 0;
  std::size_t killers = 0;
  tracer_.trace([&](std::span<const CaseId> group) {
    ++groups;
    if (group.size() == 1 && examine_killer(group.front())) ++killers;
    return is_broad || (groups < deaths.size() + spare_groups && (killers < deaths.size() || !are_explained()));
  });
  if (diagnosis_.places() == places) ++idle_traces_;
  // A log may be cut short when its program dies beside other cases, so the signatures need not match.
  if (killers > 0 || are_explained()) return true;
  if (groups == 0 && !is_broad) return false;
  session_->note(
      session_->is_out_of_time()
          ? "--max-time ended the search for the case that kills the program"
          : "no case is blamed for the program's death: it takes several, or comes over 0.25 s after the answer");
  session_->confirmer.record_flaky(
      *std::ranges::find_if_not(deaths, [this](const Verdict& death) { return is_explained(death); }));
  return true;
}

}  // namespace jostle::engine
