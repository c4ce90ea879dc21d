// One process becomes three, each the child of the one before:
//
//   the front    is the process that the user started. It passes signals down, and ends as the worker did.
//   the reaper   adopts every orphan below it. It has a session of its own, so a kill of the user's process group does
//                not reach it, and it is new, so it has none of the children that the front may have got through exec.
//   the worker   does the run. It stays in the user's process group, so the terminal treats it as it does the front.
#include "os/posix/supervisor.hpp"

#ifdef __linux__

#include <pthread.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <functional>
#include <optional>
#include <vector>

#include "os/posix/descriptor.hpp"
#include "os/posix/process_table.hpp"
#include "os/posix/signals.hpp"

namespace jostle::os {
namespace {

sigset_t awaited_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  for (const int signal : stopping_signals) sigaddset(&signals, signal);
  return signals;
}

pid_t fork_or_fail() {
  const pid_t child = fork();
  if (child < 0) fail_with_errno("start a process");
  return child;
}

/// Passes the stopping signals on to the child, and reaps whatever ends. Returns the child's wait status, or nothing
/// once it is no longer wanted.
std::optional<int> wait_and_forward_signals(pid_t child, const std::function<bool()>& is_wanted) {
  const sigset_t signals = awaited_signals();
  while (is_wanted()) {
    const int signal = sigwaitinfo(&signals, nullptr);
    if (signal > 0 && signal != SIGCHLD) kill(child, signal);
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == child) return status;
    }
  }
  return std::nullopt;
}

[[noreturn]] void end_as(std::optional<int> status) {
  if (status && WIFEXITED(*status)) std::_Exit(WEXITSTATUS(*status));
  prctl(PR_SET_DUMPABLE, 0UL);  // A crash handler of the system's should hear only of the worker.
  end_by_signal(status ? WTERMSIG(*status) : SIGKILL);
}

bool has_children() {
  siginfo_t ignored{};
  return waitid(P_ALL, 0, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/// Whatever one round misses becomes our child when its parent dies. It ends early if only other users' are left.
void kill_descendants() {
  const pid_t self = getpid();
  const auto is_child = [self](const ProcessEntry& process) { return process.parent == self; };
  while (has_children()) {
    std::vector<ProcessEntry> children = all_processes();
    std::erase_if(children, std::not_fn(is_child));
    std::vector<pid_t> dying;
    for (const ProcessEntry& process : with_descendants(children, [](const auto&, const auto&) { return true; })) {
      if (process.send(SIGKILL) && is_child(process)) dying.push_back(process.id);
    }
    if (dying.empty()) return;
    for (const pid_t child : dying) waitpid(child, nullptr, 0);
  }
}

/// Returns in the worker.
void become_reaper(pid_t front) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, nullptr);
  prctl(PR_SET_CHILD_SUBREAPER, 1UL);
  prctl(PR_SET_PDEATHSIG, static_cast<unsigned long>(SIGCHLD));
  Pipe gate = make_pipe();
  const pid_t worker = fork_or_fail();
  if (worker == 0) {
    prctl(PR_SET_PDEATHSIG, static_cast<unsigned long>(SIGTERM));
    // No program may start while a kill of the group would still reach the reaper.
    gate.writer.close();
    char none = 0;
    while (read(gate.reader.get(), &none, 1) < 0 && errno == EINTR) {
    }
    return;
  }
  setsid();
  prctl(PR_SET_NAME, "stray-reaper");  // So that it also survives `killall -9 jostle`.
  gate.writer.close();
  const std::optional<int> status = wait_and_forward_signals(worker, [front] { return getppid() == front; });
  if (!status) kill(worker, SIGKILL);  // First, or it would see its programs die and blame their inputs.
  kill_descendants();
  end_as(status);
}

}  // namespace

void continue_supervised() {
  const sigset_t signals = awaited_signals();
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &signals, &before);
  const pid_t front = getpid();
  if (const pid_t reaper = fork_or_fail(); reaper != 0) end_as(wait_and_forward_signals(reaper, [] { return true; }));
  become_reaper(front);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace jostle::os

#else

void jostle::os::continue_supervised() {}  // Only Linux lets a process adopt orphans in this way.

#endif
