#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/quantity.hpp"
#include "os/stop.hpp"

namespace jostle::os {

using Clock = std::chrono::steady_clock;

inline Clock::time_point deadline_after(Seconds wait) {
  return Clock::now() + std::chrono::duration_cast<Clock::duration>(wait);
}

/// For one wait of the system's: rounded up, never negative, and at most a minute.
int milliseconds_until(Clock::time_point deadline);

/// A file of ours, and the number under which a child has it.
struct SharedDescriptor {
  int ours;
  int theirs;
};

struct Launch {
  std::vector<std::string> command;             ///< Run as it is, with no shell. A relative path starts from `cwd`.
  std::string cwd;                              ///< Empty for our own.
  std::uint64_t max_bytes = default_max_bytes;  ///< The cap on each of the two output streams.
  const Stop* stop = nullptr;
  bool joins_streams = false;  ///< Standard error goes into standard output.
  // Not on Windows.
  std::vector<std::string> environment;       ///< `NAME=value`, in addition to ours or in its place.
  std::vector<SharedDescriptor> descriptors;  ///< One may replace a standard stream.
};

/// Bytes on their way to a child's standard input. They must stay alive until they are delivered or replaced.
struct Feed {
  std::string_view bytes;
  std::span<const std::uint32_t> cuts;
  bool then_close = true;
};

/// How a child ended, and what it wrote.
struct Exit {
  bool is_signalled = false;
  int code = 0;  ///< The exit status or the signal. On Windows, a crash has its NTSTATUS, which is negative.
  std::string output;
  std::string errors;
  bool has_flooded = false;  ///< It wrote more than the cap to one stream.
};

/// A child and everything that it starts. This is the one class that each operating system implements.
class Process {
 public:
  enum class Event : std::uint8_t { output, exited, timed_out, flooded };

  /// Throws Error, naming the cause, if the program cannot be started. The start of `first` is in the pipe before
  /// the program runs, so what its first read returns does not depend on timing. Unless `first` closes the pipe, the
  /// program is taken to be long-lived.
  Process(const Launch& launch, Feed first);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Replaces whatever has not been delivered yet.
  void send(Feed feed);

  /// Not on Windows.
  int id() const;

  /// Whether all of it is in the pipe.
  bool delivered() const;

  /// Gives the program a chance to end in good order.
  void ask_to_end();

  /// Delivers input and collects both streams until there is more output, the child exits, the deadline passes or a
  /// stream passes the cap. A deadline in the past looks once, without waiting. Throws Stopped.
  Event wait(Clock::time_point deadline);

  /// What has been collected. A caller may take from the front; the cap applies to what is left.
  std::string& output();
  std::string& errors();

  /// Kills what is left of the process group or job, and returns how the child ended, with both streams. Call it once.
  /// docs/platforms.md says which processes outside the group are killed too.
  Exit finish();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace jostle::os
