#include "engine/diagnosis/hint_candidates.hpp"

#include <algorithm>
#include <utility>

#include "base/format.hpp"
#include "base/words.hpp"
#include "engine/source.hpp"
#include "oracle/altered.hpp"
#include "oracle/slow.hpp"

namespace jostle::engine {
namespace {

constexpr std::ptrdiff_t most_hints = 32;
constexpr std::size_t most_candidates = 64;
constexpr std::size_t most_tried_candidates = 8;
constexpr double runs_to_confirm_a_hint = 8;

constexpr Seconds extra_time_for_hints(1);
constexpr std::string_view too_late = "--max-time was over before every hint was confirmed";

}  // namespace

std::ptrdiff_t HintCandidates::open_groups() const { return std::ranges::count(groups_, false, &Group::is_accepted); }

bool HintCandidates::is_full() const { return open_groups() == most_hints; }

bool HintCandidates::has_group(const Verdict& hint) const {
  return std::ranges::any_of(groups_, [&](const Group& group) { return group.hint.same_failure(hint); });
}

void HintCandidates::add(const CaseId& id, const Verdict& hint) {
  if (id.has_several_parts() && has_group(hint)) return;
  const Case shown = id.source->expand(id);
  Candidate fresh{id, diagnosis_->identify(shown, hint), shown.edits.size(), hint.detail};
  const bool is_accepted = fresh.cause.is_accepted;
  auto group = std::ranges::find_if(
      groups_, [&](const Group& some) { return some.is_accepted == is_accepted && some.hint.same_failure(hint); });
  if (group == groups_.end()) {
    if (!is_accepted && is_full()) {
      has_dropped_ = true;
      return;
    }
    group = groups_.insert(group, {hint, is_accepted});
    const Baseline& baseline = shown.origin->baseline;
    time_needed_ += runs_to_confirm_a_hint * baseline.reply.duration;
    if (hint.outcome == Outcome::slow)
      time_needed_ += runs_to_confirm_a_hint / 2 * time_in_proportion(baseline, shown.trial());
  }
  std::vector<Candidate>& candidates = group->candidates;
  auto known = std::ranges::find(candidates, fresh.cause.site, [](const Candidate& some) { return some.cause.site; });
  if (known == candidates.end()) {
    if (candidates.size() == most_candidates) return;
    known = candidates.insert(known, std::move(fresh));
  } else if (fresh.order() < known->order()) {
    fresh.names = std::move(known->names);
    *known = std::move(fresh);
  }
  if (!shown.name.empty()) add_once(known->names, shown.name);
}

void HintCandidates::examine() {
  std::ranges::stable_sort(groups_, {}, [](const Group& group) { return traits_of(group.hint.outcome).rank; });
  // A group stays until it is done, since any run may throw TimeOver.
  for (; !groups_.empty(); groups_.erase(groups_.begin())) examine(groups_.front());
}

void HintCandidates::account_for_rest() {
  const auto leave_out = [this](const std::string& why) {
    if (session_->settings.fail_on == finding::FailOn::hint && !session_->has_failed()) throw Untestable(why);
    session_->note(why);
  };
  if (open_groups() > 0) leave_out(std::string(too_late));
  if (has_dropped_)
    leave_out(
        formatted("only the first {} hints of a fixture were examined; fix or accept some to see more", most_hints));
}

/// A hint is not worth the extra time that a finding gets.
bool HintCandidates::is_too_late() const {
  return session_->settings.fail_on != finding::FailOn::hint && session_->deadline.left() < -extra_time_for_hints;
}

void HintCandidates::examine(Group& group) {
  std::ranges::stable_sort(group.candidates, {}, &Candidate::order);
  // One that is altered may be so at one place, and only seem so at another. The others need one place to hold.
  const bool is_by_place = group.hint.outcome == Outcome::altered;
  std::size_t tried = 0;
  for (const Candidate& candidate : group.candidates) {
    const Case shown = candidate.id.source->expand(candidate.id);
    Finding* finding = diagnosis_->known(candidate.cause);
    const bool is_wanted = finding == nullptr || ((is_by_place || candidate.cause.rarity < finding->rarity) &&
                                                  diagnosis_->is_worth_confirming(shown, candidate.cause));
    if (is_wanted) {
      if (is_too_late()) return session_->note(too_late);
      if (tried == most_tried_candidates || (is_by_place && is_coincidence(shown, group.hint))) continue;
      ++tried;
      finding = diagnose(candidate, shown, group.hint.outcome);
    }
    if (finding == nullptr) continue;
    session_->note_sighting(*finding);
    if (candidate.cause.site && diagnosis_->located(candidate.cause) == nullptr)
      add_once(finding->more_among, candidate.cause.shape);
    if (is_by_place && !is_wanted) continue;
    for (const std::string& name : candidate.names) add_once(finding->spellings, name);
  }
}

Finding* HintCandidates::diagnose(const Candidate& candidate, const Case& shown, Outcome outcome) {
  return outcome == Outcome::slow ? diagnosis_->diagnose_slow(shown, candidate.detail)
                                  : diagnosis_->diagnose_hint(shown, hint_of(outcome));
}

/// A count may have been equal to the fixture's value by chance, and a program may change a value on purpose.
bool HintCandidates::is_coincidence(const Case& shown, const Verdict& hint) {
  const Baseline& baseline = shown.origin->baseline;
  const std::optional<Trial> control = oracle::control_for(baseline, shown.trial(), hint);
  if (!control) return false;
  const Verdict verdict = session_->runner.run_alone(baseline, *control);
  return !verdict.accepted || !oracle::shows_echo(baseline, *control, hint, verdict.replies.front());
}

}  // namespace jostle::engine
