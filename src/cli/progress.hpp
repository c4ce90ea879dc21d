#pragma once

#include <condition_variable>
#include <mutex>

#include "base/thread.hpp"
#include "engine/progress.hpp"

namespace jostle::cli {

/// A bar on stderr, from the first second on, if that is a terminal. It leaves nothing behind.
class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  bool is_shown() const { return width_ > 0; }
  void update(const engine::Progress& progress);

 private:
  /// On a thread of its own, so that the clock goes on while the program takes long over one run.
  void draw_until_over();

  unsigned width_;
  std::mutex mutex_;
  engine::Progress progress_{.activity = "starting"};
  bool is_over_ = false;
  std::condition_variable woken_;
  JoiningThread painter_;
};

}  // namespace jostle::cli
