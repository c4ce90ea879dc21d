#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <span>

#include "base/file.hpp"
#include "os/posix/descriptor.hpp"
#include "os/posix/signals.hpp"
#include "os/posix/supervisor.hpp"
#include "os/system.hpp"

namespace jostle::os {
namespace {

// A signal handler can reach nothing but globals. Only Interruptions sets these, and only executables use that.
std::atomic<Stop*> handled_stop = nullptr;
std::atomic<int> caught_signal = 0;

extern "C" void request_stop(int signal) {
  caught_signal = signal;
  if (Stop* const stop = handled_stop) stop->request();
}

/// A signal that our parent ignores, as nohup does, stays ignored.
void handle_stopping_signals(void (*handler)(int)) {
  for (const int signal : stopping_signals) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
}

/// Opening a FIFO in the usual way waits for a writer. Now poll() does that.
std::FILE* open_without_waiting(const char* path) {
  Descriptor file(open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  std::FILE* const stream = file.is_open() ? fdopen(file.get(), "rb") : nullptr;
  if (stream != nullptr) file.release();
  return stream;
}

/// A stop only ends a wait. What is there is still read, since the partial report may need a file.
std::ptrdiff_t read_unless_stopped(std::FILE* stream, std::span<char> block) {
  const auto stop = static_cast<int>(handled_stop.load()->native_handle());
  while (true) {
    std::array<pollfd, 2> watched{{{fileno(stream), POLLIN, 0}, {stop, POLLIN, 0}}};
    if (poll(watched.data(), watched.size(), -1) < 0) {
      if (errno == EINTR) continue;
      return -1;
    }
    if (watched[0].revents == 0) {
      errno = EINTR;
      return -1;
    }
    const ssize_t got = read(fileno(stream), block.data(), block.size());
    if (got >= 0 || errno != EAGAIN) return got;
  }
}

constexpr FileReader stoppable_reader{open_without_waiting, read_unless_stopped};

/// The hard limit stays, so that a program that wants a dump can raise the soft one again.
void turn_off_core_dumps() {
  rlimit core{};
  getrlimit(RLIMIT_CORE, &core);
  core.rlim_cur = 0;
  setrlimit(RLIMIT_CORE, &core);
}

}  // namespace

Interruptions::Interruptions() {
  turn_off_core_dumps();
  // If our parent ignores SIGCHLD, the system would reap children before we learn how they ended.
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
  continue_supervised();
  handled_stop = &stop_;
  handle_stopping_signals(request_stop);
  read_files_with(&stoppable_reader);
}

Interruptions::~Interruptions() {
  read_files_with(nullptr);
  handle_stopping_signals(SIG_DFL);
  handled_stop = nullptr;
}

void Interruptions::end_if_caught() const {
  if (stop_.requested()) end_if_interrupted();
}

void end_if_interrupted() {
  if (caught_signal != 0) end_by_signal(caught_signal);
}

}  // namespace jostle::os
