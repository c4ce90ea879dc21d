#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/deadline.hpp"
#include "engine/diagnosis/flaky.hpp"
#include "engine/diagnosis/last_runs.hpp"
#include "engine/unique/unique_members.hpp"
#include "engine/workers.hpp"
#include "oracle/reader.hpp"

namespace jostle::engine {

/// Once a program has hung, a run gets a short timeout. Patience is a multiple of that, up to the whole --timeout.
/// A multiple of full patience is so many whole timeouts.
inline constexpr double full_patience = 1e9;

/// Runs trials, and has their replies judged. Any run may throw TimeOver.
class Runner {
 public:
  Runner(const Settings& settings, Workers& workers, const oracle::Reader& reader, FlakyList& flaky,
         const Deadline& deadline)
      : settings_(&settings),
        workers_(&workers),
        reader_(&reader),
        flaky_(&flaky),
        deadline_(&deadline),
        time_left_([&deadline] { return deadline.left(); }),
        timings_(settings.programs.size()),
        last_runs_(workers.jobs()),
        unique_members_(settings.setup.unique) {}

  /// Bytes to the tested program, with nothing else running. `baseline` is empty if they are to become one.
  target::Reply send(std::string_view bytes, std::string_view baseline, Seconds most_time = Seconds::max());

  /// In whatever process the job has, and without what comes before. Different jobs may call it at once.
  Verdict run(const Baseline& baseline, const Trial& trial, Job job, double patience = 1);

  struct Run {
    const Baseline* baseline;
    const Trial* trial;
    Watch watch;
    CaseId id;  ///< If it is a case that is being explored. See forget_cases().
  };

  /// The same for several, in their order, and in batches if the program takes those. `take` gets each verdict with
  /// its index.
  void run_all(std::span<const Run> runs, Job job, const std::function<void(std::size_t, Verdict&&)>& take);

  /// With nothing else running, and in a fresh process, unless that would be a server that can be reused.
  Verdict run_alone(const Baseline& baseline, const Trial& trial, double patience = 1);

  /// The same, but any server is reused, unless the trial needs a fresh one.
  Verdict run_again(const Baseline& baseline, const Trial& trial, double patience = 1);

  /// For a sequence: leaves nothing of earlier messages, as far as we can, and then sends one after the other.
  void begin_sequence(const Baseline& baseline);
  Verdict run_in_sequence(const Baseline& baseline, const Trial& trial, bool is_last);

  /// A start can cost a thousand requests, so a server is kept until it is seen to answer otherwise than a fresh one.
  bool reuses_server() const { return workers_->traits().is_server && !server_keeps_state_; }
  void learn_that_server_keeps_state() { server_keeps_state_ = true; }

  /// Replaces a reused server by a fresh one, unless it has seen only the baseline and this input.
  void refresh_for(const json::Input& input);

  /// See UniqueMembers::find().
  bool find_unique_members(std::string_view baseline, const target::Reply& refusal);
  const UniqueMembers& unique_members() const { return unique_members_; }

  /// Whether a reply came that the short timeout would have taken for a hang. From now on it will not.
  bool learn_slowness(const Baseline& baseline, const Verdict& verdict);

  /// How a long-lived program failed between two cases, if it did: before the one with this verdict, or within the
  /// time after a job's last.
  std::optional<Verdict> death_before(const Baseline& baseline, const Verdict& verdict) const;
  std::optional<Verdict> await_death(const Baseline& baseline, Job job, Seconds time);

  std::uint64_t runs_without_crash() const { return workers_->runs() - crashes_; }
  const LastRuns& last_runs() const { return last_runs_; }
  /// Before the sources of the cases that have run are destroyed.
  void forget_cases() { last_runs_.forget_ids(); }

 private:
  struct Timing {
    std::atomic<bool> has_hung = false;
    Seconds usual{};
    Seconds slowest{};
  };

  /// What else the program is sent around a run.
  enum class Isolation : std::uint8_t { beside_other_jobs, alone, in_sequence, end_of_sequence };

  Verdict run(const Baseline& baseline, const Trial& trial, Job job, double patience, Isolation isolation);
  target::Request request_for(std::size_t program, const Run& run, double patience, Isolation isolation) const;
  bool is_conflict(const Run& run, const target::Reply& reply) const;
  Verdict complete(const Run& run, target::Reply&& first, Job job, double patience, Isolation isolation);
  bool is_too_large(const Trial& trial) const { return trial.input.bytes.size() > settings_->max_bytes(); }
  Verdict run_sequence(const Baseline& baseline, const Trial& trial, double patience);
  target::Reply send(std::size_t program, target::Request request, Job job);
  Seconds short_timeout(std::size_t program, const Baseline& baseline) const;
  std::optional<Verdict> as_failure(const Baseline& baseline, target::Reply end) const;

  const Settings* settings_;
  Workers* workers_;
  const oracle::Reader* reader_;
  FlakyList* flaky_;
  const Deadline* deadline_;
  std::function<Seconds()> time_left_;
  std::vector<Timing> timings_;  ///< For each program.
  LastRuns last_runs_;
  UniqueMembers unique_members_;
  std::atomic<std::uint64_t> crashes_ = 0;
  bool server_keeps_state_ = false;

  // After refresh_for(): the hash of that input, and what workers_->runs() is unless other ones have been sent.
  std::uint64_t only_input_ = 0;
  std::uint64_t runs_of_only_input_ = 0;
};

}  // namespace jostle::engine
