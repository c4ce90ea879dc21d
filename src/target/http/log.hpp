#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

#include "target/reply.hpp"

namespace jostle::target {

bool may_hold_sanitizer_report(std::string_view log);

/// What a reply keeps of the log: all if the request met trouble, and otherwise only what may be a sanitizer's report.
void add_log(Reply& reply, std::string_view log);

/// What a server has logged and no reply has taken yet. Only its end is kept. For one thread at a time.
class LogBuffer {
 public:
  void add(std::string_view text);
  const std::string& text() const { return text_; }

  /// Takes the whole lines. A line that is still being written could end in half a secret.
  std::string take();

 private:
  std::string text_;
};

/// The file of `--log`, from where it ended when the run began. Safe to share.
class LogFile {
 public:
  /// Throws Error if there is no such file.
  explicit LogFile(std::string path);

  /// The lines that have been added since the last call.
  std::string take();

 private:
  std::string path_;
  std::mutex mutex_;
  std::uint64_t offset_ = 0;
  LogBuffer unread_;
};

}  // namespace jostle::target
