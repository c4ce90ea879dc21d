#include "engine/late_death.hpp"

#include <algorithm>

#include "engine/source.hpp"
#include "shrink/search.hpp"

namespace jostle::engine {
namespace {

constexpr std::size_t cases_per_process = 8192;

std::size_t capacity_for(const Workers& workers) {
  if (workers.traits().is_stream) return cases_per_process * workers.jobs();
  return workers.traits().is_server ? cases_per_process : 0;
}

}  // namespace

DeathTracer::DeathTracer(Session& session, const Baseline& baseline)
    : session_(&session), baseline_(&baseline), capacity_(capacity_for(session.workers)) {}

bool DeathTracer::kills(std::span<const CaseId> latest_first) {
  const std::uint64_t runs_before = session_->workers.runs();
  Runner& runner = session_->runner;
  Trial trial;
  const auto is_fatal = [&](const CaseId& id) {
    const Origin* const origin = id.source->render(id, 0, trial);
    trial.expectation = {};
    const Verdict verdict = runner.run(origin->baseline, trial, 0);
    return verdict.ends_process() || runner.death_before(origin->baseline, verdict);
  };
  session_->workers.refresh(0);
  const bool has_died = std::any_of(latest_first.rbegin(), latest_first.rend(), is_fatal);
  runs_ += session_->workers.runs() - runs_before;
  return has_died || runner.await_death(*baseline_, 0, target::lingering_time);
}

bool DeathTracer::trace(std::size_t least, const std::function<bool(std::span<const CaseId>)>& visit) {
  if (runs_ == 0) session_->baselines.expect_survival(*baseline_);
  const std::vector<CaseId> latest_first(history_.rbegin(), history_.rend());
  // Most deaths come soon after their case, and each try costs a start of the program.
  for (std::size_t count = 0; count < latest_first.size();) {
    count = std::min(latest_first.size(), std::max(least, 32 * count));
    const std::span<const CaseId> latest = std::span(latest_first).first(count);
    if (!kills(latest)) continue;
    shrink::visit_failing_groups(
        latest, [this](std::span<const CaseId> group) { return kills(group); },
        [&](std::span<const CaseId> group) {
          if (group.size() == 1) std::erase(history_, group.front());
          return visit(group);
        });
    return true;
  }
  return false;
}

}  // namespace jostle::engine
