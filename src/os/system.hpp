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

/// The cores that this process may use.
unsigned core_count();

/// How many children can run at once within the limit on open files.
unsigned most_children();

/// The width of the terminal behind the stream, or 0 if it is not one.
unsigned terminal_width(std::FILE* stream);

/// Does the work while no other process does any for this folder. It waits for its turn, and leaves no file behind.
void with_folder_locked(const std::string& folder, const std::function<void()>& work);

/// For an executable's main(), never the library: has the allocator keep large blocks for the next case. Giving each
/// back to the system costs more than parsing it.
void keep_freed_memory();

/// For an executable's main(), never the library: while it lives, SIGINT, SIGTERM, SIGHUP and SIGQUIT request a stop
/// (on Windows, Ctrl-C and Ctrl-Break), and children leave no core dump. There can be only one at a time.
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

}  // namespace jostle::os
