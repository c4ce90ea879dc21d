#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string_view>

namespace jostle::engine {

struct Progress {
  std::string_view activity;
  std::uint64_t runs = 0;
  double done = 0;  ///< From 0 to 1, an estimate.
};

/// Estimates from the runs how far the work has come.
class ProgressMeter {
 public:
  explicit ProgressMeter(std::function<void(const Progress&)> listener) : listener_(std::move(listener)) {}

  void begin_fixture(std::size_t number, std::size_t count);

  /// The next `runs` runs should take the fixture to `done`, from 0 to 1. The text must outlive them.
  void expect(std::string_view activity, std::uint64_t runs, double done);

  /// Threads may call it at once.
  void count_run();

 private:
  double estimate() const;

  std::function<void(const Progress&)> listener_;
  std::mutex mutex_;
  std::uint64_t runs_ = 0;
  double fixture_start_ = 0;
  double fixture_share_ = 1;
  Progress from_;
  Progress to_;
};

}  // namespace jostle::engine
