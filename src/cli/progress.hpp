#pragma once

#include <mutex>
#include <stop_token>
#include <thread>

#include "engine/progress.hpp"

namespace jostle::cli {

/// A bar on stderr, from the first second on, if that is a terminal. It leaves nothing behind.
class ProgressBar {
 public:
  ProgressBar();

  bool is_shown() const { return width_ > 0; }
  void update(const engine::Progress& progress);

 private:
  /// On a thread of its own, so that the clock goes on while the program takes long over one run.
  void draw_until(const std::stop_token& stop);

  unsigned width_;
  std::mutex mutex_;
  engine::Progress progress_{.activity = "starting"};
  std::jthread painter_;
};

}  // namespace jostle::cli
