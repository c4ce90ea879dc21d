#pragma once

#include <cstdio>
#include <functional>
#include <string>

#include "os/stop.hpp"

// What the rest of jostle needs to know of the operating system.
namespace jostle::os {

/// "SIGSEGV", or "signal 40" for one without a common name. A crash on Windows has the name of the signal that the same
/// fault raises elsewhere, so that it is the same finding.
std::string signal_name(int signal);

/// The cores that this process may use, by its affinity and its container's quota.
unsigned core_count();

/// The most that most_children() gives, on any system.
inline constexpr unsigned largest_child_count = 4096;

/// How many children can run at once within the limits on open files and memory, with a thread for each.
unsigned most_children();

/// The width of the terminal behind the stream, or 0 if it is not one.
unsigned terminal_width(std::FILE* stream);

/// Does the work while no other process does any for this folder. It waits for its turn, and leaves no file behind.
void with_folder_locked(const std::string& folder, const std::function<void()>& work);

/// For an executable's main(), never the library: has the allocator keep large blocks for the next case. Giving each
/// back to the system costs more than parsing it.
void keep_freed_memory();

/// For an executable's main(), never the library: under a limit on memory, has each thread reserve less of it.
void fit_threads_to_memory_limit();

/// For an executable's main(), never the library: while it lives, SIGINT, SIGTERM, SIGHUP and SIGQUIT request a stop
/// (on Windows, Ctrl-C and Ctrl-Break), and children leave no core dump. A stop also fails a read that waits.
///
/// Make only one, before any thread. On Linux the caller goes on in a new process, so that no descendant outlives the
/// executable: see posix/supervisor.cpp.
class Interruptions {
 public:
  Interruptions();
  ~Interruptions();
  Interruptions(const Interruptions&) = delete;
  Interruptions& operator=(const Interruptions&) = delete;

  const Stop& stop() const { return stop_; }

  /// If a signal was caught, ends the process by that signal, as the caller's shell expects.
  void end_if_caught() const;

 private:
  Stop stop_;
};

/// The same as end_if_caught(), for when an exception has ended the Interruptions.
void end_if_interrupted();

}  // namespace jostle::os
