#include "engine/case_feed.hpp"

#include <algorithm>
#include <bit>

#include "base/hash.hpp"

namespace jostle::engine {
namespace {

/// What is learned in one generation is used in the next, so the early ones are small. They grow with the run, since
/// all jobs wait for each other at the end of one.
constexpr std::size_t smallest_generation = 32;
constexpr std::size_t largest_generation = 4096;
constexpr std::uint64_t generations_before_doubling = 32;

/// Without learning there is no reason to wait, but a large fixture's first case should not wait for thousands either.
constexpr std::size_t smallest_batch = 256;

constexpr unsigned draws_for_a_learned_case = 64;

/// By then the likelier single mutations are done, and what has reached new code is worth more than random stacks.
constexpr std::uint64_t cases_before_coverage_leads = 4096;

// The learner's part of a generation.
constexpr std::size_t eighths_for_an_idle_learner = 1;
constexpr std::size_t eighths_for_a_promising_learner = 3;
constexpr std::size_t eighths_with_coverage = 7;

constexpr std::size_t largest_kept_input = 2048;
constexpr std::size_t turns_for_a_job = 128;
constexpr std::size_t prefetched_cases = 8;

/// A source that draws at random cannot tell when it has given all its cases. After so many repeats in a row, one more
/// that is as likely as the others would have shown.
std::size_t repeats_that_end_a_source(const SentInputs& sent) {
  constexpr std::size_t fewest_repeats = 200;
  constexpr std::size_t repeats_for_an_input = 20;
  constexpr std::size_t most_counted_inputs = 5000;
  return fewest_repeats + (repeats_for_an_input * std::min(sent.size(), most_counted_inputs));
}

}  // namespace

CaseFeed::CaseFeed(Session& session, const Plan& plan)
    : session_(&session),
      plan_(&plan),
      may_learner_have_cases_(plan.learner != nullptr),
      buffers_(session.workers.jobs()) {
  for (Source* source : plan.sources) turns_.push_back({source});
}

std::size_t CaseFeed::generation_size() const {
  const bool learns = plan_->learner != nullptr;
  const std::uint64_t size = std::bit_floor(learns ? 2 * taken_ / generations_before_doubling : taken_);
  return static_cast<std::size_t>(
      std::min(std::clamp<std::uint64_t>(size, learns ? smallest_generation : smallest_batch, largest_generation),
               plan_->cases - taken_));
}

std::size_t CaseFeed::draw(std::span<Candidate> room) {
  const std::size_t most_repeats = repeats_that_end_a_source(session_->sent_inputs);
  std::size_t count = 0;
  while (count < room.size() && !turns_.empty()) {
    if (turn_ >= turns_.size()) turn_ = 0;
    Turn& turn = turns_[turn_];
    if (!turn.source->takes_turn()) {
      ++turn_;
    } else if (const auto id = turn.repeats < most_repeats ? turn.source->next(taken_ + count) : std::nullopt) {
      room[count++].id = *id;
      ++turn_;
    } else {
      turns_.erase(turns_.begin() + static_cast<std::ptrdiff_t>(turn_));
    }
  }
  return count;
}

void CaseFeed::render(Candidate& candidate, Job job) {
  candidate.hash.reset();
  candidate.is_kept = false;
  // Such a source has planned its cases to differ, and each is costly to make.
  if (candidate.id.source->as_broad() != nullptr) return;
  Trial& trial = buffers_[job].trial;
  candidate.origin = candidate.id.source->render(candidate.id, job, trial);
  if (candidate.origin == nullptr) return;
  const Expectation expected = trial.expectation;
  // What a promise asks of these bytes may depend on the fixture that they were made from.
  const bool is_promised = expected.same_result || expected.keeps || (expected.refusal && !expected.malformed);
  candidate.hash = hash(trial.input.bytes, is_promised ? session_->report.fixtures.size() : 0);
  candidate.is_kept = trial.input.bytes.size() <= largest_kept_input;
  if (candidate.is_kept) candidate.trial = trial;
}

/// A fixture's first case is always sent, so that one which is given twice does not count as untested.
bool CaseFeed::is_repeat(const Candidate& candidate) {
  // Random mutations that do not go together are no case at all.
  const bool is_void =
      candidate.origin == nullptr && candidate.id.has_several_parts() && candidate.id.source->as_broad() == nullptr;
  const bool is_known = is_void || (candidate.hash && !session_->sent_inputs.add(*candidate.hash) && taken_ > 0);
  const auto turn = std::ranges::find(turns_, candidate.id.source, &Turn::source);
  if (turn != turns_.end()) turn->repeats = is_known || (turn->repeats > 0 && !candidate.hash) ? turn->repeats + 1 : 0;
  return is_known;
}

/// Whether this shard has the case, within --max-cases.
bool CaseFeed::is_ours(std::uint64_t number) const {
  const Settings& settings = session_->settings;
  if (settings.max_cases && number >= *settings.max_cases) return false;
  return number % settings.shard.count == settings.shard.index - 1;
}

bool CaseFeed::draw_learned(Candidate& candidate) {
  for (unsigned draws = 0; draws < draws_for_a_learned_case; ++draws) {
    const std::optional<CaseId> id = plan_->learner->next(taken_);
    if (!id) continue;
    candidate.id = *id;
    render(candidate, 0);
    if (!candidate.hash || session_->sent_inputs.has(*candidate.hash)) continue;
    // What one shard learns must not change which of the shared cases it takes for repeats.
    SentInputs& sent = session_->settings.shard.count > 1 ? session_->learned_inputs : session_->sent_inputs;
    if (sent.add(*candidate.hash)) return true;
  }
  return false;
}

/// Returns how many of the generation's cases that has used. Shards must agree on it, whatever each has learned.
std::size_t CaseFeed::add_learned(std::size_t size) {
  const LearningSource* const learner = plan_->learner;
  if (learner == nullptr || (!turns_.empty() && taken_ < learner->cases_to_wait_for())) return 0;
  const bool is_sharded = session_->settings.shard.count > 1;
  std::size_t eighths =
      is_sharded || learner->is_promising() ? eighths_for_a_promising_learner : eighths_for_an_idle_learner;
  if (learner->has_coverage() && taken_ >= cases_before_coverage_leads) eighths = eighths_with_coverage;
  const std::size_t share = turns_.empty() ? size : size * eighths / 8;
  for (std::size_t used = 0; used < share; ++used, ++taken_) {
    if (!is_ours(plan_->first_case + taken_)) continue;
    Candidate& candidate = candidates_[used];
    may_learner_have_cases_ = draw_learned(candidate);
    if (may_learner_have_cases_) {
      batch_.push_back(candidate.id);
      chosen_.push_back(&candidate);
    } else if (!is_sharded) {
      return used;
    }
  }
  return share;
}

void CaseFeed::add_shared(std::span<Candidate> room) {
  room = room.first(draw(room));
  // Taking a case costs a job nearly as much as rendering a small one, so it takes several.
  const std::size_t step = (room.size() / (turns_for_a_job * session_->workers.jobs())) + 1;
  session_->workers.in_parallel(0, (room.size() + step - 1) / step, [&](std::size_t turn, Job job) {
    const std::span<Candidate> rest = room.subspan(turn * step);
    for (Candidate& candidate : rest.first(std::min(step, rest.size()))) render(candidate, job);
    return true;
  });
  for (std::size_t index = 0; index < room.size(); ++index) {
    if (index + prefetched_cases < room.size())
      session_->sent_inputs.prefetch(room[index + prefetched_cases].hash.value_or(0));
    const Candidate& candidate = room[index];
    const CaseId& id = candidate.id;
    if (is_repeat(candidate)) {
      id.source->record_answer(id, Answer::repeated, session_->fixture_result());
    } else if (is_ours(plan_->first_case + taken_++)) {
      batch_.push_back(id);
      chosen_.push_back(&candidate);
    }
  }
}

std::span<const CaseId> CaseFeed::next_cases() {
  batch_.clear();
  chosen_.clear();
  for (bool is_first = true; batch_.empty() && has_cases(); is_first = false) {
    if (!is_first && session_->deadline.is_over(plan_->time)) break;
    const std::size_t size = generation_size();
    candidates_.resize(std::max(candidates_.size(), size));
    add_shared(std::span(candidates_).first(size).subspan(add_learned(size)));
  }
  // These may teach it something.
  if (!batch_.empty()) may_learner_have_cases_ = plan_->learner != nullptr;
  return batch_;
}

CaseFeed::Rendered CaseFeed::rendered(const CaseId& id, std::optional<std::size_t> index, Job job, std::size_t slot) {
  const Candidate* const candidate = index && *index < chosen_.size() ? chosen_[*index] : nullptr;
  if (candidate != nullptr && candidate->is_kept) return {candidate->origin, &candidate->trial};
  Buffer& buffer = buffers_[job];
  if (buffer.later_slots.size() < slot) buffer.later_slots.resize(slot);
  Trial& trial = slot == 0 ? buffer.trial : buffer.later_slots[slot - 1];
  return {id.source->render(id, job, trial), &trial};
}

}  // namespace jostle::engine
