#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "os/process.hpp"
#include "target/http/log.hpp"
#include "target/reply.hpp"

namespace jostle::target {

/// The process of `--start`. A thread reads its output, so that it never blocks on a full pipe. Safe to share.
class ServerProcess {
 public:
  explicit ServerProcess(const os::Launch& launch);

  /// Asks it to end, and kills its process group when it has, or after a second.
  ~ServerProcess();
  ServerProcess(const ServerProcess&) = delete;
  ServerProcess& operator=(const ServerProcess&) = delete;

  /// How it ended, if it does within the time. `errors` is the log.
  std::optional<Reply> await_end(Seconds time);

  /// Gives what it is writing a moment to arrive.
  void await_log();

  /// What it has written to both streams since the last call.
  std::string take_log();

  /// Whether that may hold a sanitizer's report.
  bool has_sanitizer_report();

 private:
  void watch();
  bool watch_until(os::Clock::time_point deadline);
  void add_to_log(std::string& text);

  os::Process process_;
  std::atomic<bool> ending_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
  LogBuffer log_;
  std::uint64_t rounds_ = 0;
  std::optional<Reply> end_;
  std::thread watcher_;
};

}  // namespace jostle::target
