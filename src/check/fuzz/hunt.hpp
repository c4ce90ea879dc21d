#pragma once

#include <deque>
#include <mutex>
#include <span>
#include <vector>

#include "check/examiner.hpp"
#include "check/fuzz/cases.hpp"

// A stream or a server can die long after it has answered the case that doomed it.
namespace jostle::check {

/// The last cases that one process has been given. Threads may share it.
class Recent {
 public:
  void add(const Ticket& ticket);

  /// For when the process has ended. The oldest comes first.
  std::vector<Ticket> take();

 private:
  std::mutex mutex_;
  std::deque<Ticket> tickets_;
};

/// Sends parts of a dead process's last cases to fresh ones, and returns those that kill it. None if it survives them
/// all. Several may be more than it takes.
std::vector<Ticket> hunt(Examiner& examiner, const Baseline& baseline, const Cases& cases,
                         std::span<const Ticket> tickets);

}  // namespace jostle::check
