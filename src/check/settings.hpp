#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "check/names.hpp"
#include "compare/comparison.hpp"
#include "crash/crash.hpp"
#include "os/stop.hpp"
#include "target/target.hpp"

namespace jostle::check {

inline constexpr unsigned most_jobs = 4096;

struct Program {
  std::string name;  ///< Part of every finding's id.
  target::Target* target;
};

struct Progress {
  std::string_view activity;
  std::uint64_t runs = 0;
  double done = 0;  ///< From 0 to 1, an estimate.
};

/// What `probe` and `fuzz` have in common.
struct Settings {
  std::vector<Program> programs;  ///< The one under test, and then those that it must agree with.
  Rules rules;
  CrashRules crashes;
  Seconds timeout{10};
  std::uint64_t max_bytes = default_max_bytes;
  unsigned jobs = 0;  ///< 0 leaves it to the target.
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> max_cases;
  std::optional<Seconds> max_time;
  Shard shard;
  std::vector<std::string> only;
  std::vector<std::string> skip;
  bool control = true;
  bool minimize = false;
  const os::Stop* stop = nullptr;

  finding::Keeper keeper;
  /// Called after every run, by one thread at a time.
  std::function<void(const Progress&)> on_progress;
};

}  // namespace jostle::check
