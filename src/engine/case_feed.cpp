#include "engine/case_feed.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace jostle::engine {
namespace {

// Batches grow, so that a large fixture's first case does not wait for thousands to be rendered.
constexpr std::size_t smallest_batch = 256;
constexpr std::size_t largest_batch = 4096;

constexpr std::size_t largest_kept_input = 2048;

/// A source that draws at random cannot tell when it has given all its cases. After so many repeats in a row, one more
/// that is as likely as the others would have shown.
std::size_t repeats_that_end_a_source(const SentInputs& sent) {
  return 200 + (20 * std::min<std::size_t>(sent.size(), 5000));
}

}  // namespace

CaseFeed::CaseFeed(Session& session, const Plan& plan)
    : session_(&session),
      plan_(&plan),
      batch_size_(std::clamp<std::size_t>(std::size_t{16} * session.workers.jobs(), smallest_batch, largest_batch)),
      buffers_(session.workers.jobs()) {
  for (Source* source : plan.sources) turns_.push_back({source});
}

std::size_t CaseFeed::draw() {
  const auto wanted = static_cast<std::size_t>(std::min<std::uint64_t>(batch_size_, plan_->cases - taken_));
  batch_size_ = std::min(2 * batch_size_, largest_batch);
  candidates_.resize(std::max(candidates_.size(), wanted));
  const std::size_t most_repeats = repeats_that_end_a_source(session_->sent_inputs);
  std::size_t count = 0;
  while (count < wanted && !turns_.empty()) {
    if (turn_ >= turns_.size()) turn_ = 0;
    Turn& turn = turns_[turn_];
    if (const auto id = turn.repeats < most_repeats ? turn.source->next() : std::nullopt) {
      candidates_[count++].id = *id;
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
  const bool is_known = candidate.hash && !session_->sent_inputs.add(*candidate.hash) && taken_ > 0;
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

std::span<const CaseId> CaseFeed::next_cases() {
  batch_.clear();
  chosen_.clear();
  for (bool is_first = true; batch_.empty() && has_cases(); is_first = false) {
    if (!is_first && session_->deadline.is_over(plan_->time)) break;
    const std::size_t count = draw();
    session_->workers.in_parallel(0, count, [this](std::size_t index, Job job) {
      render(candidates_[index], job);
      return true;
    });
    for (const Candidate& candidate : std::span(candidates_).first(count)) {
      const CaseId& id = candidate.id;
      if (is_repeat(candidate)) {
        id.source->record_answer(id, Answer::repeated, session_->fixture_result());
      } else if (is_ours(plan_->first_case + taken_++)) {
        batch_.push_back(id);
        chosen_.push_back(&candidate);
      }
    }
  }
  return batch_;
}

CaseFeed::Rendered CaseFeed::rendered(const CaseId& id, std::optional<std::size_t> index, Job job) {
  const Candidate* const candidate = index && *index < chosen_.size() ? chosen_[*index] : nullptr;
  if (candidate != nullptr && candidate->is_kept) return {candidate->origin, &candidate->trial};
  Trial& trial = buffers_[job].trial;
  return {id.source->render(id, job, trial), &trial};
}

}  // namespace jostle::engine
