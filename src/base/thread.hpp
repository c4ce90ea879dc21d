#pragma once

#include <concepts>
#include <thread>
#include <utility>

namespace jostle {

/// A thread that its destructor waits for. libc++ has std::jthread only from version 20 on.
class JoiningThread {
 public:
  JoiningThread() = default;
  explicit JoiningThread(std::invocable auto work) : thread_(std::move(work)) {}
  JoiningThread(JoiningThread&&) noexcept = default;
  JoiningThread& operator=(JoiningThread&& other) noexcept {
    join();
    thread_ = std::move(other.thread_);
    return *this;
  }
  ~JoiningThread() { join(); }

 private:
  void join() {
    if (thread_.joinable()) thread_.join();
  }

  std::thread thread_;
};

}  // namespace jostle
