#pragma once

#include <sys/types.h>

#include <array>
#include <cstdint>
#include <vector>

#include "os/posix/process_table.hpp"

namespace jostle::os {

/// What a child has started outside its process group, as `timeout` and `setsid` do. Use it before the child is reaped.
class Strays {
 public:
  /// A daemon has a session of its own, and writes to neither of the child's streams.
  enum class Daemons : std::uint8_t { spared, included };

  /// `outputs` are our ends of the child's output pipes, which must be open now.
  Strays(pid_t child, const std::array<int, 2>& outputs);

  /// Looks for more. Do so before the group gets a signal, since only a living parent leads to its children.
  void find(Daemons daemons);

  void ask_to_end() const;

  /// Waits for their end too, so that the next start finds their ports free.
  void kill();

 private:
  bool writes_to_us(pid_t process) const;

  pid_t child_;
  std::array<ino_t, 2> outputs_{};
  std::vector<ProcessEntry> found_;
};

}  // namespace jostle::os
