#include "os/system.hpp"

#include <fcntl.h>
#include <pthread.h>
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
#include <optional>
#include <thread>

#include "base/format.hpp"
#include "base/text.hpp"
#include "os/posix/cpu_quota.hpp"
#include "os/posix/descriptor.hpp"

namespace jostle::os {
namespace {

/// What `ulimit -v` and `ulimit -d` allow. A thread's whole stack counts against both, however little of it is used.
rlim_t address_space() {
  rlimit all{};
  rlimit data{};
  getrlimit(RLIMIT_AS, &all);
  getrlimit(RLIMIT_DATA, &data);
  return std::min(all.rlim_cur, data.rlim_cur);
}

std::size_t thread_stack_size() {
  pthread_attr_t defaults;
  pthread_attr_init(&defaults);
  std::size_t size = 0;
  pthread_attr_getstacksize(&defaults, &size);
  pthread_attr_destroy(&defaults);
  return size;
}

unsigned allowed_cores() {
#ifdef __linux__
  // A scheduler or taskset may have given us fewer than the machine has.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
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
  static const std::optional<unsigned> quota = cpu_quota();
  const unsigned cores = allowed_cores();
  return std::min(cores, quota.value_or(cores));
}

unsigned most_children() {
  constexpr rlim_t reserved = 16;
  constexpr rlim_t per_child = 8;  // Both ends of three pipes, and of the one that may signal its exit.
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  const rlim_t by_files = (files.rlim_cur - std::min(files.rlim_cur, reserved)) / per_child;
  const rlim_t by_memory = address_space() / 4 / thread_stack_size();  // The rest is for cases and replies.
  return static_cast<unsigned>(std::clamp<rlim_t>(std::min(by_files, by_memory), 1, largest_child_count));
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

void fit_threads_to_memory_limit() {
#ifdef __GLIBC__
  const rlim_t limit = address_space();
  if (limit == RLIM_INFINITY) return;
  // Each arena but the first reserves 64 MiB, and glibc makes up to eight for each core.
  mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<rlim_t>(limit >> 30, 1, 64)));
  pthread_attr_t defaults;
  pthread_attr_init(&defaults);
  pthread_attr_setstacksize(&defaults, 2 << 20);  // What glibc gives a thread under `ulimit -s unlimited`.
  pthread_setattr_default_np(&defaults);
  pthread_attr_destroy(&defaults);
#endif
}

}  // namespace jostle::os
