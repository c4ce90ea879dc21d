#include "check/fuzz/explore.hpp"

#include <algorithm>
#include <mutex>
#include <set>
#include <utility>

#include "check/fuzz/blame.hpp"
#include "check/fuzz/hunt.hpp"

namespace jostle::check {
namespace {

constexpr std::size_t tickets_at_a_time = 4096;

/// One fixture's cases, run in parallel until one fails in a new way. That one is then looked into alone.
class Exploration {
 public:
  Exploration(Campaign& campaign, const Fixture& fixture, const Brief& brief, bool mutates)
      : campaign_(&campaign),
        examiner_(&campaign.examiner()),
        footing_(campaign.begin(fixture, false)),
        cases_(footing_.document(), brief, Random(campaign.settings().seed, campaign.current_number()),
               footing_.agreement, mutates),
        blame_(campaign, footing_, cases_),
        jobs_(examiner_->runner().jobs()) {}

  void run(const Share& share) {
    std::vector<Ticket> tickets;
    bool has_more = true;
    for (std::uint64_t number = 0; has_more && number < share.cases && !campaign_->is_out_of_time(share.time);) {
      tickets.clear();
      for (; has_more && number < share.cases && tickets.size() < tickets_at_a_time; ++number) {
        const std::optional<Ticket> ticket = cases_.next();
        has_more = ticket.has_value();
        if (has_more && campaign_->admits(share.first_case + number)) tickets.push_back(*ticket);
      }
      const double done = static_cast<double>(number) / static_cast<double>(share.cases);
      campaign_->expect("trying cases", tickets.size() * campaign_->settings().programs.size(), done);
      for (std::size_t next = 0; next < tickets.size() && !campaign_->is_out_of_time(share.time);) {
        next = explore(tickets, next, share.time);
        look_into_failures(tickets);
      }
    }
    if (campaign_->current().cases == 0 && !has_more && campaign_->settings().shard.count == 1)
      throw Untestable("none of the chosen mutagens applies at the chosen places");
    await_deaths();
    examiner_->check_baseline(footing_.baseline);
  }

 private:
  /// What one thread keeps to itself.
  struct alignas(64) Job {
    Case current;
    Recent recent;
    std::size_t end = 0;  ///< One past the last ticket that it has dealt with.
    FixtureResult counts;
    std::vector<const mutate::Mutagen*> tried;
  };
  struct Failure {
    std::size_t index;
    Verdict verdict;
    std::vector<Ticket> earlier;  ///< The cases of a long-lived process that has ended.
    bool is_before = false;       ///< The program died before the case, not of it.
  };

  /// Returns the index of the first ticket that was not run.
  std::size_t explore(const std::vector<Ticket>& tickets, std::size_t first, double time) {
    for (Job& job : jobs_) job.end = first;
    try {
      examiner_->runner().in_parallel(first, tickets.size(), [&](std::uint64_t index, Slot slot) {
        jobs_[slot].end = index + 1;
        return try_one(tickets[index], index, slot) && !campaign_->is_out_of_time(time);
      });
    } catch (...) {
      collect_counts();
      throw;
    }
    collect_counts();
    return std::ranges::max_element(jobs_, {}, &Job::end)->end;
  }

  /// Null if the program has a process for each case, or is a server that we have not started.
  Recent* recent_in(Slot slot) {
    if (traits_.is_server) return &jobs_.front().recent;
    return traits_.is_stream ? &jobs_[slot].recent : nullptr;
  }

  /// Returns whether to go on.
  bool try_one(const Ticket& ticket, std::size_t index, Slot slot) {
    Job& job = jobs_[slot];
    const Case& trial = job.current;
    if (!cases_.render(ticket, job.current) || blame_.would_hang(trial)) {
      ++job.counts.skipped;
      return true;
    }
    Recent* const recent = recent_in(slot);
    if (recent != nullptr) recent->add(ticket);
    Verdict verdict = examiner_->examine(footing_.baseline, trial.input, trial.expectation, slot);
    count(job, verdict);
    const std::optional<Verdict> death = examiner_->death_before(footing_.baseline, verdict);
    const bool has_died = death.has_value();
    if (!verdict.failed() && !has_died) return true;

    const bool has_ended = verdict.ends_process();
    const std::vector<Ticket> earlier =
        recent != nullptr && (has_died || has_ended) ? recent->take() : std::vector<Ticket>();
    if (recent != nullptr && has_died && !has_ended) recent->add(ticket);

    const std::scoped_lock lock(mutex_);
    // Another job may have met the dead server before this case was seen to be what killed it.
    if (traits_.is_server && verdict.is_death)
      std::erase_if(failures_, [](const Failure& failure) { return failure.is_before; });
    if (death) failures_.push_back({index, *death, earlier, true});
    const Blame::News news = verdict.failed() ? blame_.weigh(trial, verdict) : Blame::News::none;
    // After a hang, the next cases may be ones to leave out.
    const bool goes_on = news != Blame::News::cause && verdict.outcome != Outcome::hung && !has_died;
    if (news == Blame::News::detail) verdict.replies.clear();
    if (news != Blame::News::none) failures_.push_back({index, std::move(verdict), earlier});
    return goes_on;
  }

  static void count(Job& job, const Verdict& verdict) {
    if (verdict.outcome == Outcome::skipped) {
      ++job.counts.skipped;
      return;
    }
    ++job.counts.cases;
    Tally& tally = job.counts.tally;
    std::uint64_t& answers = verdict.accepted ? tally.accepted : tally.rejected;
    std::uint64_t& failures = verdict.outcome == Outcome::hung ? tally.hung : tally.crashed;
    ++(verdict.outcome == Outcome::hung || verdict.outcome == Outcome::crashed ? failures : answers);
    if (job.current.count == 1) job.tried.push_back(job.current.room.front().mutagen);
  }

  void collect_counts() {
    FixtureResult& result = campaign_->current();
    for (Job& job : jobs_) {
      const FixtureResult counts = std::exchange(job.counts, {});
      result.cases += counts.cases;
      result.skipped += counts.skipped;
      result.tally += counts.tally;
      tried_.insert(job.tried.begin(), job.tried.end());
      job.tried.clear();
    }
    result.families.clear();
    for (const mutate::Mutagen* mutagen : tried_) result.families.emplace_back(mutagen->name);
  }

  /// In the order of the cases, so that the findings do not depend on which thread came first.
  void look_into_failures(const std::vector<Ticket>& tickets) {
    Case failing;
    std::ranges::stable_sort(failures_, {}, &Failure::index);
    for (const Failure& failure : std::exchange(failures_, {})) {
      if (failure.is_before ||
          (cases_.render(tickets[failure.index], failing) && !blame_.take(failing, failure.verdict)))
        blame_.explain_vanished(failure.verdict, failure.earlier);
    }
  }

  /// The last cases may have doomed a process too.
  void await_deaths() {
    for (Slot slot = 0; slot < jobs_.size(); ++slot) {
      const std::optional<Verdict> death = examiner_->await_death(footing_.baseline, slot);
      if (death) blame_.explain_vanished(*death, recent_in(slot)->take());
    }
  }

  Campaign* campaign_;
  Examiner* examiner_;
  Footing footing_;
  Cases cases_;
  Blame blame_;
  std::vector<Job> jobs_;
  target::Traits traits_ = examiner_->runner().traits();
  std::set<const mutate::Mutagen*> tried_;  ///< Rows of one table, so in its order.

  std::mutex mutex_;
  std::vector<Failure> failures_;
};

}  // namespace

void explore_fixture(Campaign& campaign, const Fixture& fixture, const Brief& brief, bool mutates, const Share& share) {
  Exploration(campaign, fixture, brief, mutates).run(share);
}

}  // namespace jostle::check
