#include "os/system.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <unistd.h>

#if __has_include(<malloc.h>)
#include <malloc.h>
#endif

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/posix/descriptor.hpp"

namespace jostle::os {
namespace {

constexpr std::array stopping_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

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

}  // namespace

std::string signal_name(int signal) {
  struct Named {
    int signal;
    const char* name;
  };
  constexpr auto names = std::to_array<Named>({{SIGABRT, "SIGABRT"},
                                               {SIGALRM, "SIGALRM"},
                                               {SIGBUS, "SIGBUS"},
                                               {SIGFPE, "SIGFPE"},
                                               {SIGHUP, "SIGHUP"},
                                               {SIGILL, "SIGILL"},
                                               {SIGINT, "SIGINT"},
                                               {SIGKILL, "SIGKILL"},
                                               {SIGPIPE, "SIGPIPE"},
                                               {SIGQUIT, "SIGQUIT"},
                                               {SIGSEGV, "SIGSEGV"},
                                               {SIGSYS, "SIGSYS"},
                                               {SIGTERM, "SIGTERM"},
                                               {SIGTRAP, "SIGTRAP"},
                                               {SIGXCPU, "SIGXCPU"},
                                               {SIGXFSZ, "SIGXFSZ"}});
  const auto* const named = std::ranges::find(names, signal, &Named::signal);
  return named != names.end() ? named->name : formatted("signal {}", signal);
}

unsigned core_count() {
#ifdef __linux__
  // A scheduler or taskset may have given us fewer than the machine has.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

unsigned most_children() {
  constexpr rlim_t reserved = 16;
  constexpr rlim_t per_child = 8;  // Both ends of three pipes, and of the one that may signal its exit.
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  return static_cast<unsigned>(
      std::clamp<rlim_t>((files.rlim_cur - std::min(files.rlim_cur, reserved)) / per_child, 1, 4096));
}

unsigned terminal_width(std::FILE* stream) {
  if (isatty(fileno(stream)) == 0) return 0;
  winsize size{};
  return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void with_folder_locked(const std::string& folder, const std::function<void()>& work) {
  const std::string action = formatted("lock the folder {}", visible(folder));
  const Descriptor held(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!held.is_open() || flock(held.get(), LOCK_EX) != 0) fail_with_errno(action);
  work();
}

void keep_freed_memory() {
#ifdef M_MMAP_THRESHOLD
  mallopt(M_MMAP_THRESHOLD, 32 << 20);  // The most that glibc takes.
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

Interruptions::Interruptions() {
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  // If our parent ignores SIGCHLD, the system would reap children before we learn how they ended.
  static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
  handled_stop = &stop_;
  handle_stopping_signals(request_stop);
}

Interruptions::~Interruptions() {
  handle_stopping_signals(SIG_DFL);
  handled_stop = nullptr;
}

void Interruptions::end_if_caught() const {
  if (!stop_.requested()) return;
  handle_stopping_signals(SIG_DFL);
  static_cast<void>(std::raise(caught_signal));
  // Process 1 of a container cannot end itself by a signal. This is what a shell would have reported.
  std::_Exit(128 + caught_signal);
}

}  // namespace jostle::os
