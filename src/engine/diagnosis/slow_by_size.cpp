#include "engine/diagnosis/slow_by_size.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/source.hpp"

namespace jostle::engine {
namespace {

constexpr int doublings = 10;

/// Of the time, when the size doubles. A steeper step is a threshold in the program, and tells nothing about the next.
constexpr double steepest_growth = 10;

constexpr double timeouts_to_wait = 5;

/// Whether the time grows so with the size that the whole case must take as long as `too_long`.
bool grows_to(Session& session, const Case& large, Seconds too_long) {
  const Baseline& baseline = large.origin->baseline;
  const Seconds measurable = std::max(baseline.reply.duration, session.settings.setup.timeout / 32);
  Seconds previous{};
  for (int left = doublings; left > 0; --left) {
    const std::optional<Case> part = large.source().resized(large, std::ldexp(1.0, -left));
    if (!part) continue;
    const Verdict verdict = session.runner.run_alone(baseline, part->trial(), full_patience);
    if (verdict.outcome == Outcome::hung || verdict.replies.empty()) return false;
    const Seconds added = verdict.replies.front().duration - baseline.reply.duration;
    const bool is_gradual = added >= measurable && added <= steepest_growth * previous;
    if (is_gradual && added * std::pow(added / previous, left) >= too_long) return true;
    previous = added;
  }
  return false;
}

}  // namespace

bool has_had_whole_timeout(const Session& session, const Verdict& verdict) {
  return !verdict.replies.empty() && verdict.replies.front().duration >= session.settings.setup.timeout;
}

LargeCaseEnd end_of_large_case(Session& session, const Case& large, const Verdict& timeout) {
  using Kind = LargeCaseEnd::Kind;
  const auto has_timed_out = [](const Verdict& verdict) {
    return !verdict.replies.empty() && verdict.replies.front().ending == target::Ending::timed_out;
  };
  if (!has_timed_out(timeout) || large.sequence || !large.source().resized(large, 0.5)) return {};
  const Seconds whole = session.settings.setup.timeout;
  // One that has had only the short timeout may yet fail in its own way within the whole.
  if (grows_to(session, large, has_had_whole_timeout(session, timeout) ? whole / 2 : 2 * whole))
    return {Kind::estimated};
  const double timeouts = std::clamp(2 + (session.deadline.left() / whole), 2.0, timeouts_to_wait);
  Verdict verdict = session.runner.run_alone(large.origin->baseline, large.trial(), timeouts * full_patience);
  if (verdict.outcome == Outcome::hung || verdict.replies.empty()) return {};
  if (has_had_whole_timeout(session, verdict)) return {Kind::late, std::move(verdict)};
  session.runner.learn_slowness(large.origin->baseline, verdict);
  return {Kind::in_time, std::move(verdict)};
}

}  // namespace jostle::engine
