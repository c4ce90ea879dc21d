#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "os/process.hpp"
#include "os/windows/handle.hpp"

namespace jostle::os {

/// The child's standard input. It has a thread, because the one way to learn that a pipe has drained is a call that
/// blocks until then, and because Windows cancels a write when the thread that began it ends.
class Feeder {
 public:
  /// The start of `first` is in the pipe when this returns.
  Feeder(Handle pipe, Feed first);
  ~Feeder() { stop(); }
  Feeder(const Feeder&) = delete;
  Feeder& operator=(const Feeder&) = delete;

  void start(Feed feed);
  bool delivered() const;

  /// The feed's bytes are not touched after this.
  void stop();

 private:
  void run();
  void write_piece(std::unique_lock<std::mutex>& lock);
  bool at_cut() const { return !feed_.cuts.empty() && sent_ == feed_.cuts.front(); }

  Handle pipe_;
  Handle written_ = make_event();
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Feed feed_;
  std::size_t sent_ = 0;
  std::string piece_;  ///< A copy, since the feed may be replaced during a write.
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace jostle::os
