#include "os/posix/strays.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <optional>
#include <system_error>
#include <thread>

#include "base/format.hpp"
#include "os/process.hpp"

namespace jostle::os {
namespace {

ino_t inode_of(int descriptor) {
  struct stat status{};
  fstat(descriptor, &status);
  return status.st_ino;
}

}  // namespace

Strays::Strays(pid_t child, const std::array<int, 2>& outputs)
    : child_(child), outputs_{inode_of(outputs[0]), inode_of(outputs[1])} {}

void Strays::find(Daemons daemons) {
  if (const std::optional<ProcessEntry> child = find_process(child_)) found_.push_back(*child);
  // In our executables, the parent is the reaper of supervisor.cpp, and its other children are orphans of our programs.
  for (const ProcessEntry& orphan : children_of(getppid())) {
    if (orphan.group == child_ || writes_to_us(orphan.id)) found_.push_back(orphan);
  }
  found_ = with_descendants(found_, [&](const ProcessEntry& process, const ProcessEntry& parent) {
    return daemons == Daemons::included || process.session == parent.session || writes_to_us(process.id);
  });
  std::erase_if(found_, [&](const ProcessEntry& process) { return process.group == child_; });
}

void Strays::ask_to_end() const {
  for (const ProcessEntry& stray : found_) {
    // The members of a group hear it through their leader, and must not hear it twice: that often means "at once".
    if (stray.group == stray.id || std::ranges::count(found_, stray.group, &ProcessEntry::id) == 0) stray.send(SIGTERM);
  }
}

void Strays::kill() {
  std::erase_if(found_, [](const ProcessEntry& stray) { return !stray.send(SIGKILL); });
  const Clock::time_point deadline = deadline_after(Seconds(1));
  for (const ProcessEntry& stray : found_) {
    while (stray.is_running() && Clock::now() < deadline) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  found_.clear();
}

bool Strays::writes_to_us(pid_t process) const {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    std::error_code gone;
    const std::filesystem::path file =
        std::filesystem::read_symlink(formatted("/proc/{}/fd/{}", process, stream), gone);
    if (std::ranges::any_of(outputs_, [&](ino_t pipe) { return file == formatted("pipe:[{}]", pipe); })) return true;
  }
  return false;
}

}  // namespace jostle::os
