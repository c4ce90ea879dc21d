#include "engine/failures.hpp"

#include <algorithm>
#include <utility>

namespace jostle::engine {
namespace {

constexpr int most_idle_traces = 4;
/// Where the search for a death's case begins.
constexpr std::size_t latest_cases = 8;
/// How many other ways to die it may meet before it gives up on the one that was seen.
constexpr std::size_t spare_groups = 3;

}  // namespace

Failures::Failures(Session& session, const Fixture& fixture, const std::deque<Origin>& origins, bool has_broad_cases)
    : session_(&session),
      origins_(&origins),
      has_broad_cases_(has_broad_cases),
      diagnosis_(session, fixture),
      narrow_(session, diagnosis_),
      broad_(session, diagnosis_),
      tracer_(session, origins.front().baseline) {}

bool Failures::add(Failure failure, std::optional<Verdict> death_before) {
  const bool waits = failure.id.source->as_broad() != nullptr;
  std::vector<Failure>& list = waits ? waiting_ : due_;
  // Another job may have met the dead server before this case was seen to be what killed it.
  if (session_->workers.traits().is_server && failure.verdict.is_death) {
    const std::uint64_t jobs = session_->workers.jobs();
    std::erase_if(list, [&](const Failure& other) { return other.is_before && other.number + jobs > failure.number; });
  }
  if (death_before) list.push_back({failure.number, failure.id, failure.origin, std::move(*death_before), true});
  if (!failure.verdict.failed()) return waits;

  const News news = waits ? News::cause : narrow_.weigh(failure.id.source->expand(failure.id), failure.verdict);
  // After a hang, the next cases may be ones to leave out.
  const bool goes_on = waits || (news != News::cause && failure.verdict.outcome != Outcome::hung && !death_before);
  if (waits || news == News::detail) trim_replies(failure.verdict);
  if (news != News::none) list.push_back(std::move(failure));
  return goes_on;
}

bool Failures::take_up_due() { return take_up(std::exchange(due_, {})); }

bool Failures::conclude() {
  std::vector<Failure> failures = std::exchange(waiting_, {});
  // The last cases may have doomed a process too. The wait for the first job serves for the others.
  for (Job job = 0; job < session_->workers.jobs(); ++job) {
    const Seconds time = job == 0 ? target::lingering_time : Seconds(0);
    if (auto death = session_->runner.await_death(origins_->front().baseline, job, time))
      failures.push_back({.number = UINT64_MAX, .verdict = std::move(*death), .is_before = true});
  }
  for (const Origin& origin : *origins_) {
    if (diagnosis_.unless_unstable(origin, [&] { session_->confirmer.check_baseline(origin.baseline); })) continue;
    std::erase_if(failures, [&](const Failure& failure) { return !failure.is_before && failure.origin == &origin; });
  }
  if (!take_up(std::move(failures))) return false;
  broad_.diagnose(tracer_.runs());
  return true;
}

bool Failures::take_up(std::vector<Failure> failures) {
  std::ranges::stable_sort(failures, {}, &Failure::number);
  std::vector<Verdict> deaths;
  for (Failure& failure : failures) {
    if (!failure.is_before && comes_again(failure)) continue;
    if (session_->workers.traits().is_long_lived() && failure.verdict.is_death) {
      if (!failure.is_before) tracer_.remember(failure.id);
      deaths.push_back(std::move(failure.verdict));
    } else if (!explain_vanished(failure.verdict)) {
      return false;
    }
  }
  return deaths.empty() || explain_deaths(deaths);
}

bool Failures::comes_again(const Failure& failure) {
  if (failure.id.source->as_broad() != nullptr) return broad_.take(failure.id, false);
  return narrow_.take(failure.id.source->expand(failure.id), failure.verdict);
}

bool Failures::blame(const CaseId& killer) {
  if (killer.source->as_broad() != nullptr) return broad_.take(killer, true);
  std::optional<Verdict> death = narrow_.take_killer(killer);
  if (death) explained_deaths_.push_back(std::move(*death));
  return death.has_value();
}

bool Failures::explain_deaths(std::span<const Verdict> deaths) {
  if (idle_traces_ == most_idle_traces) {
    session_->note("further deaths of the program were not looked into");
    return true;
  }
  const auto is_explained = [this](const Verdict& death) {
    const auto is_alike = [&](const Verdict& known) { return known.same_failure(death); };
    return std::ranges::any_of(explained_deaths_, is_alike) || broad_.shows(death);
  };
  const std::size_t places = diagnosis_.places();
  std::size_t groups = 0;
  std::size_t killers = 0;
  const bool is_reproduced =
      tracer_.trace(has_broad_cases_ ? SIZE_MAX : latest_cases, [&](std::span<const CaseId> group) {
        ++groups;
        if (group.size() == 1 && blame(group.front())) ++killers;
        // Broad cases are few, and no later one would show what is passed over now.
        if (has_broad_cases_) return !session_->is_out_of_time();
        return groups < deaths.size() + spare_groups &&
               (killers < deaths.size() || !std::ranges::all_of(deaths, is_explained));
      });
  if (diagnosis_.places() == places) ++idle_traces_;
  // A log may be cut short when its program dies beside other cases, so the signatures need not match.
  if (killers > 0) return true;

  for (const Verdict& death : deaths) {
    if (is_explained(death)) continue;
    if (!is_reproduced && !has_broad_cases_) return explain_vanished(death);
    session_->note(
        "no case is blamed for the program's death: it takes several, or comes over 0.25 s after the answer");
    session_->confirmer.record_flaky(death);
    explained_deaths_.push_back(death);
  }
  return true;
}

bool Failures::explain_vanished(const Verdict& verdict) {
  if (session_->workers.jobs() == 1) {
    session_->confirmer.record_flaky(verdict);
    return true;
  }
  session_->workers.use_one_job();
  return false;
}

}  // namespace jostle::engine
