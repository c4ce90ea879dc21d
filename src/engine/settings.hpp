#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/clock.hpp"
#include "engine/progress.hpp"
#include "finding/ledger.hpp"
#include "finding/setup.hpp"
#include "os/stop.hpp"
#include "target/programs.hpp"

namespace jostle::engine {

inline constexpr unsigned most_jobs = 4096;

/// What `probe` and `fuzz` have in common.
struct Settings {
  finding::Setup setup;
  std::vector<target::Program> programs;  ///< The one under test, and then those that it must agree with.
  unsigned jobs = 0;                      ///< 0 leaves it to the target.
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> max_cases;
  std::optional<Seconds> max_time;
  finding::Shard shard;
  std::vector<std::string> only;
  std::vector<std::string> skip;
  bool minimize = false;
  finding::FailOn fail_on = finding::FailOn::extreme;

  const os::Stop* stop = nullptr;
  const Clock* clock = &steady_clock();
  finding::StoreHooks store;
  /// Called after every run, by one thread at a time.
  std::function<void(const Progress&)> on_progress;

  std::uint64_t max_bytes() const { return setup.target.max_bytes; }
};

}  // namespace jostle::engine
