#include "os/posix/exit_watch.hpp"

#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

namespace jostle::os {

ExitWatch::ExitWatch(pid_t child) {
#ifdef SYS_pidfd_open
  ready_ = Descriptor(static_cast<int>(syscall(SYS_pidfd_open, child, 0)));
  if (ready_.is_open()) return;
#endif
  // Other systems, and Linux before 5.3 or in a strict sandbox: a thread waits, and then closes a pipe.
  Pipe pipe = make_pipe();
  ready_ = std::move(pipe.reader);
  waiter_ = std::thread([child, writer = std::move(pipe.writer)]() mutable {
    siginfo_t info{};
    while (waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
    }
    writer.close();
  });
}

ExitWatch::~ExitWatch() {
  if (waiter_.joinable()) waiter_.join();
}

}  // namespace jostle::os
