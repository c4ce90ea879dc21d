#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/case.hpp"
#include "engine/settings.hpp"

namespace jostle::engine {

/// A worker of each program for each job, and the threads that drive them. Job 0 also serves whatever runs alone.
class Workers {
 public:
  Workers(const Settings& settings, ProgressMeter& progress);

  /// What all of the programs can take.
  const target::Traits& traits() const { return traits_; }
  std::uint64_t runs() const { return runs_; }
  unsigned jobs() const { return jobs_; }

  /// For when a failure has vanished as soon as it ran alone.
  void use_one_job() { jobs_ = 1; }
  unsigned jobs_at_start() const { return static_cast<unsigned>(workers_.size()); }

  target::Reply run(std::size_t program, const target::Request& request, Job job);
  /// For the tested program. See Worker::run_batch().
  std::vector<target::Reply> run_batch(std::span<const target::Request> batch, Job job);
  void refresh(Job job);
  void forget_edges();
  /// See Worker::await_end(). It is about the tested program.
  std::optional<target::Reply> await_end(Job job, Seconds time);

  /// Calls `work` for the indices from `begin` to `end`, taken in order by as many threads as there are jobs, until
  /// one call returns false. Returns the first index that was not taken. An exception ends all, and is thrown here.
  std::size_t in_parallel(std::size_t begin, std::size_t end, const std::function<bool(std::size_t, Job)>& work);

 private:
  void heed_stop() const;
  target::Worker& worker_of(std::size_t program, Job job);
  void count_run();

  const Settings* settings_;
  ProgressMeter* progress_;
  target::Traits traits_;
  unsigned jobs_;
  std::vector<std::vector<std::unique_ptr<target::Worker>>> workers_;
  std::atomic<std::uint64_t> runs_ = 0;
};

}  // namespace jostle::engine
