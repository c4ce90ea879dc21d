#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "engine/workers.hpp"
#include "oracle/reader.hpp"

namespace jostle::engine {

/// Once a program has hung, a run gets a short timeout. Patience is a multiple of that, up to the whole --timeout.
inline constexpr double full_patience = 1e9;

/// Runs trials, and has their replies judged.
class Runner {
 public:
  Runner(const Settings& settings, Workers& workers, const oracle::Reader& reader)
      : settings_(&settings), workers_(&workers), reader_(&reader), timings_(settings.programs.size()) {}

  /// In whatever process the job has. Different jobs may call it at once.
  Verdict run(const Baseline& baseline, const Trial& trial, Job job, double patience = 1);

  /// In a fresh process, with nothing else running.
  Verdict run_alone(const Baseline& baseline, const Trial& trial, double patience = 1);

  /// Whether a reply came that the short timeout would have taken for a hang. From now on it will not.
  bool learn_slowness(const Baseline& baseline, const Verdict& verdict);

  /// How a long-lived program failed between two cases, if it did: before the one with this verdict, or within the
  /// time after a job's last.
  std::optional<Verdict> death_before(const Baseline& baseline, const Verdict& verdict) const;
  std::optional<Verdict> await_death(const Baseline& baseline, Job job, Seconds time);

 private:
  struct Timing {
    std::atomic<bool> has_hung = false;
    Seconds usual{};
    Seconds slowest{};
  };

  Seconds short_timeout(std::size_t program, const Baseline& baseline) const;
  std::optional<Verdict> as_failure(const Baseline& baseline, target::Reply end) const;

  const Settings* settings_;
  Workers* workers_;
  const oracle::Reader* reader_;
  std::vector<Timing> timings_;  ///< For each program.
};

}  // namespace jostle::engine
