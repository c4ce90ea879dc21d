#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "check/comparison.hpp"
#include "check/crash.hpp"
#include "check/finding.hpp"
#include "target/stop.hpp"
#include "target/target.hpp"

namespace jostle::check {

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
  const target::Stop* stop = nullptr;

  /// Whether the user has accepted the finding with this id at places of this shape.
  std::function<bool(const std::string& id, const std::string& shape)> is_accepted;
  /// Called when a finding that is not accepted is confirmed, to save it.
  std::function<void(Finding&)> on_finding;
  /// Called for such a finding if it turns out to be flaky after all.
  std::function<void(const Finding&)> on_withdrawal;
  /// Called after every run, by one thread at a time.
  std::function<void(const Progress&)> on_progress;
};

}  // namespace jostle::check
