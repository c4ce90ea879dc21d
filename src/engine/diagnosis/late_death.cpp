#include "engine/diagnosis/late_death.hpp"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "shrink/search.hpp"

namespace jostle::engine {

bool DeathTracer::kills(std::span<const CaseId> latest_first, Job job) {
  Runner& runner = session_->runner;
  Trial trial;
  const auto is_fatal = [&](const CaseId& id) {
    const Origin* const origin = id.source->render(id, job, trial);
    trial.expectation = {};
    const Verdict verdict = runner.run(origin->baseline, trial, job);
    return verdict.ends_process() || runner.death_before(origin->baseline, verdict);
  };
  session_->workers.refresh(job);
  return std::any_of(latest_first.rbegin(), latest_first.rend(), is_fatal) ||
         runner.await_death(*baseline_, job, target::lingering_time);
}

void DeathTracer::trace(const Visit& visit) {
  if (!std::exchange(does_fixture_survive_, true)) session_->baselines.expect_survival(*baseline_);
  std::vector<CaseId> latest_first;
  std::ranges::transform(history_->cases().rbegin(), history_->cases().rend(), std::back_inserter(latest_first),
                         &Sent::id);
  if (has_broad_cases()) {
    try_each(latest_first, visit);
  } else {
    try_halves(latest_first, visit);
  }
}

void DeathTracer::try_each(std::span<const CaseId> latest_first, const Visit& visit) {
  std::vector<char> is_killer(latest_first.size());
  const auto try_one = [&](std::size_t index, Job job) {
    is_killer[index] = static_cast<char>(!session_->deadline.is_over() && kills(latest_first.subspan(index, 1), job));
    return true;
  };
  // All jobs share a server, so its cases cannot each have a fresh one at the same time.
  const std::size_t at_once = session_->workers.traits().is_server ? 1 : latest_first.size();
  for (std::size_t first = 0; first < latest_first.size(); first += at_once)
    session_->workers.in_parallel(first, first + at_once, try_one);
  for (std::size_t index = latest_first.size(); index-- > 0;) {
    if (is_killer[index] != 0 && !visit(latest_first.subspan(index, 1))) return;
  }
}

/// Most deaths come soon after their case, and each try costs a start of the program.
void DeathTracer::try_halves(std::span<const CaseId> latest_first, const Visit& visit) {
  constexpr std::size_t first_count = 8;
  constexpr std::size_t growth = 32;
  const auto group_kills = [this](std::span<const CaseId> group) { return kills(group, 0); };
  for (std::size_t count = 0; count < latest_first.size();) {
    count = std::min(latest_first.size(), std::max(first_count, growth * count));
    const std::span<const CaseId> latest = latest_first.first(count);
    if (group_kills(latest)) return shrink::visit_failing_groups(latest, group_kills, visit);
  }
}

}  // namespace jostle::engine
