#include "engine/explore.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>

#include "engine/diagnosis/failures.hpp"

namespace jostle::engine {
namespace {

constexpr std::size_t batch_size = 4096;

Answer answer_in(const Verdict& verdict) {
  if (verdict.outcome == Outcome::skipped) return Answer::skipped;
  if (verdict.outcome == Outcome::hung) return Answer::hung;
  if (verdict.outcome == Outcome::crashed) return Answer::crashed;
  return verdict.accepted ? Answer::accepted : Answer::rejected;
}

class Exploration {
 public:
  Exploration(Session& session, const Fixture& fixture, const std::deque<Origin>& origins, const Plan& plan)
      : session_(&session),
        plan_(&plan),
        sources_(plan.sources),
        failures_(session, fixture, origins),
        trials_(session.workers.jobs()) {}

  End run() {
    try {
      while (fill_batch()) {
        run_batch();
        if (!failures_.are_waiting()) report_answers();
      }
      while (has_run_ && failures_.examine_rest() == Cases::spoilt) {
        for (Entry& entry : batch_) entry.answer.reset();
        run_batch();
      }
    } catch (const target::Gone&) {
      end_early(true);
      throw;
    } catch (...) {
      end_early(false);
      throw;
    }
    report_answers();
    if (is_throttled_)
      session_->note("the server asked to wait for longer than --max-time allows, so the run ended early");
    if (is_cut_short_ || is_throttled_) return End::time_over;
    return sources_.empty() ? End::sources_empty : End::cases_used;
  }

 private:
  struct Entry {
    CaseId id;
    std::optional<Answer> answer;  ///< None until it has had its turn.
    Job job = 0;
    bool is_remembered = false;  ///< The program may keep something of it.
    bool has_failed = false;
  };
  /// On a cache line of its own, since its job writes to it for every case.
  struct alignas(64) Buffer {
    Trial trial;
  };

  /// Diagnosis may have used up this fixture's share of the time before it began. It still gets a case for each job.
  bool has_time() {
    is_cut_short_ = is_throttled_ || session_->is_out_of_time(has_run_ ? plan_->time : 1);
    return !is_cut_short_;
  }

  /// Whether this shard has the case, within --max-cases.
  bool is_ours(std::uint64_t number) const {
    const Settings& settings = session_->settings;
    if (settings.max_cases && number >= *settings.max_cases) return false;
    return number % settings.shard.count == settings.shard.index - 1;
  }

  std::optional<CaseId> next_case() {
    while (!sources_.empty() && taken_ < plan_->cases) {
      if (turn_ >= sources_.size()) turn_ = 0;
      const std::optional<CaseId> id = sources_[turn_]->next();
      if (!id) {
        sources_.erase(sources_.begin() + static_cast<std::ptrdiff_t>(turn_));
        continue;
      }
      ++turn_;
      if (is_ours(plan_->first_case + taken_++)) return id;
    }
    return std::nullopt;
  }

  /// Returns false if there is no further case or no time. The last batch then stays.
  bool fill_batch() {
    std::optional<CaseId> id = next_case();
    if (!id || !has_time()) return false;
    report_answers();
    batch_start_ += batch_.size();
    batch_.assign(1, {*id});
    while (batch_.size() < batch_size && (id = next_case())) batch_.push_back({*id});
    return true;
  }

  void run_batch() {
    const double part = 0.9 * static_cast<double>(taken_) / static_cast<double>(plan_->cases);
    session_->progress.expect(plan_->activity, batch_.size() * session_->settings.programs.size(), part);
    for (std::size_t first = 0; first < batch_.size() && has_time();) {
      const std::size_t end = session_->workers.in_parallel(first, batch_.size(), [this](std::size_t index, Job job) {
        try {
          return run_case(index, job) == Exploring::goes_on && !session_->is_out_of_time(plan_->time);
        } catch (const target::Throttled&) {
          is_throttled_ = true;
          return false;
        }
      });
      remember(first, end);
      if (failures_.examine_due() == Cases::valid) first = end;
    }
    // An input can be many times the fixture, and diagnosis has its own.
    trials_ = std::vector<Buffer>(trials_.size());
  }

  Sent sent_as(std::size_t index) const {
    const Entry& entry = batch_[index];
    return {entry.id, batch_start_ + index, entry.job, entry.has_failed, entry.answer == Answer::crashed};
  }

  void remember(std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      has_run_ = has_run_ || batch_[index].answer.value_or(Answer::skipped) != Answer::skipped;
      if (std::exchange(batch_[index].is_remembered, false)) failures_.remember(sent_as(index));
    }
  }

  void end_early(bool has_server_gone) {
    remember(0, batch_.size());
    failures_.keep_unexamined(has_server_gone);
    report_answers();
  }

  Exploring run_case(std::size_t index, Job job) {
    Entry& entry = batch_[index];
    Trial& trial = trials_[job].trial;
    const Origin* const origin = entry.id.source->render(entry.id, job, trial);
    if (origin == nullptr || failures_.would_hang(entry.id)) {
      entry = {entry.id, Answer::skipped};
      return Exploring::goes_on;
    }
    if (origin->is_single_use) session_->workers.refresh(job);
    Verdict verdict = session_->runner.run(origin->baseline, trial, job);
    entry.answer = answer_in(verdict);
    entry.job = job;
    entry.has_failed = verdict.failed();
    const bool has_ended_all = entry.has_failed && (verdict.outcome == Outcome::hung ||
                                                    (verdict.is_death && session_->workers.traits().is_long_lived()));
    entry.is_remembered = !verdict.replies.empty() && !has_ended_all;
    std::optional<Verdict> death = session_->runner.death_before(origin->baseline, verdict);
    if (!verdict.failed() && !death) return failures_.after_pass();
    const std::scoped_lock lock(mutex_);
    return failures_.add({sent_as(index), origin, std::move(verdict)}, std::move(death));
  }

  void report_answers() {
    finding::FixtureResult& result = session_->fixture_result();
    for (Entry& entry : batch_) {
      if (const auto answer = std::exchange(entry.answer, {}))
        entry.id.source->record_answer(entry.id, *answer, result);
    }
  }

  Session* session_;
  const Plan* plan_;
  std::vector<Source*> sources_;  ///< Those that have cases left.
  std::size_t turn_ = 0;
  std::uint64_t taken_ = 0;  ///< Cases, also those of other shards.

  std::vector<Entry> batch_;
  std::uint64_t batch_start_ = 0;
  bool has_run_ = false;
  bool is_cut_short_ = false;

  std::atomic<bool> is_throttled_ = false;  ///< The server asks to wait until after --max-time.
  std::mutex mutex_;
  Failures failures_;
  std::vector<Buffer> trials_;
};

}  // namespace

End explore(Session& session, const Fixture& fixture, const std::deque<Origin>& origins, const Plan& plan) {
  return Exploration(session, fixture, origins, plan).run();
}

}  // namespace jostle::engine
