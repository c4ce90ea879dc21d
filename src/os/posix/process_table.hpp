#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

namespace jostle::os {

/// A process, as /proc showed it.
struct ProcessEntry {
  pid_t id = 0;
  pid_t parent = 0;
  pid_t group = 0;
  pid_t session = 0;
  std::int64_t start = 0;  ///< In ticks since the boot. It tells the process from a later one with its id.

  bool is_same(const ProcessEntry& other) const { return id == other.id && start == other.start; }

  /// Whether it still has its memory and its files.
  bool is_running() const;

  /// Sends the signal to it, and to the group that it leads, for the sake of members that are newer than this entry.
  /// Returns false if it has gone or is another user's.
  bool send(int signal) const;
};

// On a system without Linux's /proc, these find nothing.

std::optional<ProcessEntry> find_process(pid_t id);

/// It takes milliseconds on a busy machine, but works with every kernel.
std::vector<ProcessEntry> all_processes();

/// It is quick, but needs a kernel with CONFIG_PROC_CHILDREN, and may miss one while its siblings exit.
std::vector<ProcessEntry> children_of(pid_t parent);

using ChildFilter = std::function<bool(const ProcessEntry& child, const ProcessEntry& parent)>;

/// The roots that are still there, and their descendants as far as `follows` agrees, each once.
std::vector<ProcessEntry> with_descendants(const std::vector<ProcessEntry>& roots, const ChildFilter& follows);

}  // namespace jostle::os
