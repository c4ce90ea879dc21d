#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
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

using ProcessFilter = std::function<bool(const ProcessEntry&)>;
using ChildFilter = std::function<bool(const ProcessEntry& child, const ProcessEntry& parent)>;

/// The processes that `is_root` picks, and their descendants as far as `follows` agrees. Empty on a
/// system without Linux's /proc.
std::vector<ProcessEntry> process_trees(const ProcessFilter& is_root, const ChildFilter& follows);

}  // namespace jostle::os
