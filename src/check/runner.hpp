#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "check/settings.hpp"

namespace jostle::check {

/// A slot is one job's set of workers. Slot 0 also serves whatever runs alone.
using Slot = unsigned;

/// Runs the programs, one at a time or on several threads, and counts the runs.
class Runner {
 public:
  explicit Runner(const Settings& settings);

  /// What all of the programs can take.
  const target::Traits& traits() const { return traits_; }
  std::uint64_t runs() const { return runs_; }
  unsigned jobs() const { return jobs_; }
  void use_one_job() { jobs_ = 1; }

  target::Reply run(std::size_t program, const target::Request& request, Slot slot = 0);
  void refresh(Slot slot = 0);
  /// See Worker::await_end(). It is about the tested program.
  std::optional<target::Reply> await_end(Slot slot, Seconds time);
  /// Gives every run a fresh process, also of a long-lived program.
  void isolate(bool is_on);

  /// Calls `work` for the indices from `begin` to `end`, taken in order by as many threads as there are jobs, until
  /// one call returns false. An exception ends them all, and is thrown again here.
  void in_parallel(std::uint64_t begin, std::uint64_t end, const std::function<bool(std::uint64_t, Slot)>& work);

  /// For the progress report: the next `runs` runs should take us to `done`. The text must outlive them.
  void expect(std::string_view activity, std::uint64_t runs, double done);

 private:
  void heed_stop() const;
  double estimate() const;

  const Settings* settings_;
  target::Traits traits_;
  unsigned jobs_ = 1;
  bool isolates_ = false;
  std::vector<std::vector<std::unique_ptr<target::Worker>>> workers_;
  std::atomic<std::uint64_t> runs_ = 0;

  std::mutex progress_mutex_;
  Progress from_;
  Progress to_;
};

}  // namespace jostle::check
