#include "engine/explore.hpp"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <utility>

#include "base/hash.hpp"
#include "engine/case_feed.hpp"
#include "engine/diagnosis/failures.hpp"
#include "engine/reply_table.hpp"
#include "finding/replies.hpp"
#include "oracle/judge.hpp"

namespace jostle::engine {
namespace {

/// About so many of the latest cases can run again, if they turn out to be spoilt.
constexpr std::size_t batch_size = 4000;

/// A job takes as many cases at once as run in this time, if the program takes batches, and sends them up to this size.
constexpr Seconds time_for_a_slice(0.1);
constexpr std::size_t most_batched_bytes = 256U << 10;

/// Failures that wait for the last case do not wait beyond this part of the time, or none could be shrunk.
constexpr double part_of_time_for_waiting = 0.5;
/// The rest of the progress bar is for diagnosis.
constexpr double part_of_progress_for_cases = 0.9;

Answer answer_in(const Verdict& verdict) {
  if (verdict.outcome == Outcome::skipped) return Answer::skipped;
  if (verdict.outcome == Outcome::hung) return Answer::hung;
  if (verdict.outcome == Outcome::crashed) return Answer::crashed;
  return verdict.accepted ? Answer::accepted : Answer::rejected;
}

class Exploration {
 public:
  Exploration(Session& session, const Fixture& fixture, const std::deque<Origin>& origins, const Plan& plan)
      : session_(&session), plan_(&plan), feed_(session, plan), failures_(session, fixture, origins) {
    // Several mutations can undo each other.
    session.sent_inputs.add(hash(origins.front().document->source()));
  }

  Exploration(const Exploration&) = delete;
  Exploration& operator=(const Exploration&) = delete;
  ~Exploration() { session_->runner.forget_cases(); }

  End run() {
    try {
      run_all();
    } catch (const TimeOver&) {
      is_cut_short_ = true;
      if (end_early(Unexamined::all) && !session_->has_failed())
        throw Untestable("--max-time was over before a failure could be confirmed; raise it");
    } catch (const target::Gone&) {
      end_early(Unexamined::last_requests);
      throw;
    } catch (const BaselineLost& lost) {
      const std::string suspects = failures_.keep_last_runs(lost.failure());
      end_early(Unexamined::crashes_and_hangs);
      throw Untestable(lost.summary(), lost.evidence() + suspects);
    } catch (...) {
      end_early(Unexamined::crashes_and_hangs);
      throw;
    }
    failures_.account_for_hints();
    if (is_throttled_)
      session_->note("the server asked to wait for longer than --max-time allows, so the run ended early");
    if (is_cut_short_ || is_throttled_) return End::time_over;
    return feed_.are_sources_empty() ? End::sources_empty : End::cases_used;
  }

 private:
  struct Entry {
    CaseId id;
    std::optional<Answer> answer;  ///< None until it has had its turn.
    Job job = 0;
    bool is_remembered = false;  ///< The program may keep something of it.
    bool has_failed = false;
    bool is_unsent = false;
    ReplyWords words;
    std::unique_ptr<Verdict> hint;
    std::unique_ptr<LearningSource::Lesson> lesson;
  };

  void run_all() {
    while (add_cases()) {
      run_from(fed_start_);
      for (Entry& entry : std::span(batch_).subspan(fed_start_)) {
        if (const auto lesson = std::move(entry.lesson)) plan_->learner->learn(entry.id, *lesson);
      }
    }
    while (has_run_ && failures_.examine_rest() == Cases::spoilt) {
      for (Entry& entry : batch_) entry.answer.reset();
      run_from(0);
    }
    report_answers();
    replies_.move_to(session_->fixture_result().replies);
    failures_.examine_hints();
  }

  /// Hints are confirmed last, so up to a third of the time is set aside for them.
  bool is_time_over() const {
    const Seconds share = session_->settings.max_time.value_or(Seconds(0)) * plan_->time;
    return session_->deadline.left(plan_->time) <= std::min(failures_.time_for_hints(), (share - start_) / 3);
  }

  /// Diagnosis may have used up this fixture's share of the time before it began. It still gets a case for each job.
  bool has_time() {
    is_cut_short_ = is_throttled_ || (has_run_ ? is_time_over() : session_->deadline.is_over());
    return !is_cut_short_;
  }

  /// Whether the last third of the cases has brought no new reply, and no source has planned ones left.
  bool have_new_replies_stopped() const {
    if (plan_->least_part >= 1) return false;
    const bool has_had_least =
        feed_.part_taken() >= plan_->least_part || session_->deadline.is_over(plan_->least_part * plan_->time);
    const auto has_plans = [](const Source* source) { return source->planned_cases_left() > 0; };
    return has_had_least && has_run_ && 3 * last_new_reply_ < 2 * (batch_start_ + batch_.size()) &&
           std::ranges::none_of(plan_->sources, has_plans);
  }

  /// Returns false if there is no further case or no time.
  bool add_cases() {
    if (!feed_.has_cases() || have_new_replies_stopped() || !has_time()) return false;
    const std::span<const CaseId> ids = feed_.next_cases();
    if (ids.empty()) return false;
    if (batch_.size() >= batch_size) {
      report_answers();
      batch_start_ += batch_.size();
      batch_.clear();
    }
    fed_start_ = batch_.size();
    for (const CaseId& id : ids) batch_.push_back({id});
    return true;
  }

  bool have_failures_waited_enough() const {
    return has_waiting_ && !has_examined_early_ && session_->deadline.is_over(part_of_time_for_waiting * plan_->time);
  }

  void run_from(std::size_t first) {
    session_->progress.expect(plan_->activity, (batch_.size() - first) * session_->settings.programs.size(),
                              part_of_progress_for_cases * feed_.part_taken());
    while (first < batch_.size() && has_time()) {
      const std::size_t end = run_in_parallel(first);
      remember(first, end);
      Cases cases = failures_.examine_due();
      if (end < batch_.size() && have_failures_waited_enough()) {
        has_examined_early_ = true;
        cases = std::max(cases, failures_.examine_rest());
      }
      if (cases == Cases::valid) first = end;
    }
    feed_.free_buffers();
  }

  /// Returns the first case that was not taken.
  std::size_t run_in_parallel(std::size_t first) {
    Workers& workers = session_->workers;
    const std::size_t count = batch_.size() - first;
    const std::size_t slice = std::min(slice_, ((count - 1) / workers.jobs()) + 1);
    const auto start_of = [&](std::size_t number) { return first + std::min(count, number * slice); };
    for (Ready& ready : ready_) ready.running_time = {};
    const std::size_t end =
        start_of(workers.in_parallel(0, ((count - 1) / slice) + 1, [&](std::size_t number, Job job) {
          try {
            return run_slice(start_of(number), start_of(number + 1), job) == Exploring::goes_on && !is_time_over() &&
                   !have_failures_waited_enough();
          } catch (const target::Throttled&) {
            is_throttled_ = true;
            return false;
          }
        }));
    // Not by the clock: what a batch costs whatever its size, such as taking coverage, would keep batches small.
    Seconds each{};
    for (const Ready& ready : ready_) each += ready.running_time / static_cast<double>(end - first);
    const double most = workers.traits().most_batched;
    slice_ = static_cast<std::size_t>(each * most <= time_for_a_slice ? most : std::max(1.0, time_for_a_slice / each));
    return end;
  }

  Sent sent_as(std::size_t index) const {
    const Entry& entry = batch_[index];
    return {entry.id, batch_start_ + index, entry.job, entry.has_failed, entry.answer == Answer::crashed};
  }

  bool is_new_refusal(const Entry& entry) const {
    return entry.answer == Answer::rejected && !entry.has_failed &&
           failures_.should_repeat_refusal(entry.words.wording);
  }

  void remember(std::size_t first, std::size_t end) {
    for (std::size_t index = first; index < end; ++index) {
      Entry& entry = batch_[index];
      has_run_ = has_run_ || entry.answer.value_or(Answer::skipped) != Answer::skipped;
      if (plan_->least_part < 1 && wordings_.size() < finding::most_reply_groups &&
          wordings_.insert(entry.words.wording).second)
        last_new_reply_ = batch_start_ + index;
      if (std::exchange(entry.is_remembered, false)) failures_.remember(sent_as(index));
      if (is_new_refusal(entry)) failures_.add_refusal(sent_as(index), entry.words.wording);
      if (const std::unique_ptr<Verdict> hint = std::move(entry.hint)) failures_.add_hint(entry.id, *hint);
    }
  }

  /// Returns whether a failure was left unexamined.
  bool end_early(Unexamined kept) {
    remember(0, batch_.size());
    const bool has_unexamined = failures_.keep_unexamined(kept);
    report_answers();
    replies_.move_to(session_->fixture_result().replies);
    return has_unexamined;
  }

  /// The cases that a job has rendered, and has yet to run.
  struct alignas(64) Ready {
    std::vector<Runner::Run> runs;
    std::vector<std::pair<std::size_t, const Origin*>> cases;
    Exploring exploring = Exploring::goes_on;
    Seconds running_time{};  ///< Of the programs, in this parallel run.
  };

  /// Renders cases from `index` on, as many as can be sent together. Returns the first that it has left.
  std::size_t make_ready(std::size_t index, std::size_t end, Job job) {
    Ready& ready = ready_[job];
    ready.runs.clear();
    ready.cases.clear();
    for (std::size_t bytes = 0; index < end && bytes < most_batched_bytes; ++index) {
      Entry& entry = batch_[index];
      const auto [origin, trial] = feed_.rendered(
          entry.id, index >= fed_start_ ? std::optional(index - fed_start_) : std::nullopt, job, ready.runs.size());
      if (origin == nullptr || failures_.would_hang(entry.id)) {
        entry = {entry.id, Answer::skipped};
        continue;
      }
      const Watch watch = plan_->learner != nullptr ? plan_->learner->watch_of(entry.id) : Watch::nothing;
      ready.runs.push_back({&origin->baseline, trial, watch, entry.id});
      ready.cases.emplace_back(index, origin);
      bytes += origin->is_single_use ? most_batched_bytes : trial->input.bytes.size();
      if (origin->is_single_use) session_->workers.refresh(job);
    }
    return index;
  }

  Exploring run_slice(std::size_t index, std::size_t end, Job job) {
    ready_[job].exploring = Exploring::goes_on;
    while (index < end) {
      index = make_ready(index, end, job);
      session_->runner.run_all(ready_[job].runs, job, [this, job](std::size_t number, Verdict&& verdict) {
        Ready& ready = ready_[job];
        const auto [answered, origin] = ready.cases[number];
        for (const target::Reply& reply : verdict.replies) ready.running_time += reply.duration;
        if (take_verdict(answered, origin, ready.runs[number].trial, std::move(verdict), job) == Exploring::pauses)
          ready.exploring = Exploring::pauses;
      });
    }
    return ready_[job].exploring;
  }

  Exploring take_verdict(std::size_t index, const Origin* origin, const Trial* trial, Verdict&& verdict, Job job) {
    Entry& entry = batch_[index];
    entry.answer = answer_in(verdict);
    entry.words = words_of(*session_, origin->baseline, verdict, answer_in(verdict));
    entry.job = job;
    entry.has_failed = verdict.failed();
    entry.is_unsent = verdict.outcome == Outcome::skipped && !verdict.replies.empty() &&
                      verdict.replies.front().ending == target::Ending::unsent;
    const bool has_ended_process =
        entry.has_failed &&
        (verdict.outcome == Outcome::hung || (verdict.is_death && session_->workers.traits().is_long_lived()));
    entry.is_remembered = !verdict.replies.empty() && !has_ended_process;
    // Where the result has to stay as it is, all that a hint would show is a failure already.
    if (verdict.outcome == Outcome::passed && !trial->expectation.same_result) {
      if (std::optional<Verdict> hint = oracle::hint_in(session_->reader, origin->baseline, *trial, verdict))
        entry.hint = std::make_unique<Verdict>(std::move(*hint));
    }
    if (plan_->learner != nullptr)
      entry.lesson = plan_->learner->lesson_in(entry.id, batch_start_ + index, *trial, verdict);
    if (is_new_refusal(entry)) return Exploring::pauses;
    std::optional<Verdict> death = session_->runner.death_before(origin->baseline, verdict);
    if (!verdict.failed() && !death) return entry.hint ? failures_.after_hint(*entry.hint) : failures_.after_pass();
    const std::scoped_lock lock(mutex_);
    const Exploring exploring = failures_.add({sent_as(index), origin, std::move(verdict)}, std::move(death));
    has_waiting_ = failures_.are_waiting();
    return exploring;
  }

  void report_answers() {
    finding::FixtureResult& result = session_->fixture_result();
    if (plan_->learner != nullptr) plan_->learner->record_coverage(result);
    for (Entry& entry : batch_) {
      std::optional<Answer> answer = std::exchange(entry.answer, {});
      if (!answer) continue;
      if (answer == Answer::hung && failures_.was_only_slow(entry.id)) answer = Answer::slow;
      result.unsent += entry.is_unsent ? 1 : 0;
      const std::uint64_t before = result.cases;
      entry.id.source->record_answer(entry.id, *answer, result);
      if (result.cases > before) replies_.add(entry.id, *answer, entry.words, result.cases - before);
    }
  }

  Session* session_;
  const Plan* plan_;
  Seconds start_ = session_->deadline.elapsed();
  CaseFeed feed_;
  std::vector<Entry> batch_;
  std::vector<Ready> ready_{session_->workers.jobs()};
  std::size_t slice_ = 1;
  std::uint64_t batch_start_ = 0;
  std::size_t fed_start_ = 0;  ///< Where in the batch the cases begin that the feed gave last.
  std::set<std::string> wordings_;
  std::uint64_t last_new_reply_ = 0;  ///< The number of its case.
  bool has_run_ = false;
  bool is_cut_short_ = false;
  bool has_examined_early_ = false;
  std::atomic<bool> has_waiting_ = false;
  std::atomic<bool> is_throttled_ = false;  ///< The server asks to wait until after --max-time.
  std::mutex mutex_;
  Failures failures_;
  ReplyTable replies_;
};

}  // namespace

End explore(Session& session, const Fixture& fixture, const std::deque<Origin>& origins, const Plan& plan) {
  return Exploration(session, fixture, origins, plan).run();
}

}  // namespace jostle::engine
