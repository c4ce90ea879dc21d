#pragma once

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "engine/clock.hpp"
#include "target/target.hpp"

// A program that is a function, and time that passes only when that says so.
namespace jostle::engine {

class FakeClock final : public Clock {
 public:
  Seconds now() const override { return Seconds(seconds_.load()); }
  void advance(Seconds time) { seconds_ += time.count(); }

 private:
  std::atomic<double> seconds_ = 0;
};

/// What a script knows of one run.
struct Call {
  std::string_view bytes;
  const std::vector<std::string>& earlier;  ///< What this process has answered before.
  bool has_company;                         ///< Another job is running too; see ScriptedTarget::overlap_once().

  bool has(std::string_view part) const { return bytes.find(part) != std::string_view::npos; }
};

/// What the program then does.
struct Step {
  target::Reply reply;
  Seconds takes{0.001};
  std::optional<Seconds> dies_after;  ///< If it is long-lived, and not doomed already.
  int dies_of = SIGABRT;
};

Step answers(std::string output);
Step refuses();
Step dies_by(int signal);
Step hangs();

/// It is called by one thread at a time.
using Script = std::function<Step(const Call&)>;

class ScriptedTarget final : public target::Target {
 public:
  ScriptedTarget(target::Traits traits, Script script, FakeClock& clock)
      : traits_(traits), script_(std::move(script)), clock_(&clock) {}

  target::Traits traits() const override { return traits_; }
  std::unique_ptr<target::Worker> open() override;

  /// The first case that is explored waits for a second job's, so that the two are sure to meet.
  void overlap_once() { meeting_ = 0; }

 private:
  class ScriptedWorker;

  Step step_for(std::string_view bytes, const std::vector<std::string>& earlier, bool is_alone);

  target::Traits traits_;
  Script script_;
  FakeClock* clock_;
  std::mutex mutex_;
  std::condition_variable arrived_;
  int meeting_ = 2;  ///< How many of the two have come.
};

}  // namespace jostle::engine
