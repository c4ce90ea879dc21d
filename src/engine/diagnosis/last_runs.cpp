#include "engine/diagnosis/last_runs.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "engine/source.hpp"

namespace jostle::engine {
namespace {

/// A case may spoil the program and be refused too, so a few of those that follow a good answer are kept.
constexpr std::size_t most_after_a_good_answer = 8;
constexpr std::size_t largest_copied_input = 256U << 10;

std::uint64_t hash_of_failure(const target::Reply& reply) {
  return hash(reply.errors, hash(reply.output, hash(describe_ending(reply))));
}

}  // namespace

void LastRuns::add(const json::Input& input, const CaseId& id, const Verdict& verdict) {
  const bool is_taken = verdict.accepted && !verdict.failed();
  const std::scoped_lock lock(mutex_);
  since_taken_ = is_taken ? 0 : since_taken_ + 1;
  if (since_taken_ > most_after_a_good_answer) return;
  const bool is_copied = id.source == nullptr || input.bytes.size() <= largest_copied_input;
  runs_.push_back({is_copied ? input : json::Input(), is_copied ? CaseId() : id, is_taken,
                   is_taken ? 0 : hash_of_failure(verdict.replies.front())});
  taken_ += is_taken ? 1 : 0;
  while (is_taken && (taken_ > jobs_ || !runs_.front().is_taken)) {
    taken_ -= runs_.front().is_taken ? 1 : 0;
    runs_.pop_front();
  }
}

void LastRuns::forget_ids() {
  std::erase_if(runs_, [](const Run& run) { return run.id.source != nullptr; });
  taken_ = static_cast<std::size_t>(std::ranges::count(runs_, true, &Run::is_taken));
}

LastRuns::Suspects LastRuns::suspects_for(const Baseline& baseline, const target::Reply& failure) const {
  const std::uint64_t ending = hash_of_failure(failure);
  Suspects suspects;
  std::size_t taken = 0;
  for (const Run& run : runs_) {
    taken += run.is_taken ? 1 : 0;
    json::Input input = run.id.source != nullptr ? run.id.source->expand(run.id).trial().input : run.input;
    const bool is_case = input != baseline.input;
    if (is_case) suspects.inputs.push_back(std::move(input));
    if (taken < taken_ || run.is_taken || run.ending != ending) continue;
    suspects.has_first_failure = is_case;
    break;
  }
  return suspects;
}

}  // namespace jostle::engine
