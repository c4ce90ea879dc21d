#include "os/posix/process_table.hpp"

#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "os/posix/kernel_file.hpp"

namespace jostle::os {
namespace {

namespace fs = std::filesystem;

struct ProcessStat {
  ProcessEntry entry;
  bool is_running;
};

std::optional<ProcessStat> stat_of(pid_t id) {
  const std::string text = read_kernel_file("/proc/" + std::to_string(id) + "/stat");
  // The second field is the program's name, in brackets, and may hold any character.
  const std::vector<std::string_view> fields = kernel_fields(std::string_view(text).substr(text.rfind(')') + 1));
  if (fields.size() < 20) return std::nullopt;
  const auto field = [&](std::size_t number_in_manual) {
    return kernel_number(fields[number_in_manual - 3]).value_or(0);
  };
  const auto id_field = [&](std::size_t number) { return static_cast<pid_t>(field(number)); };
  // The state is the first thread's, and the others may outlast it.
  const bool is_running = fields.front() != "Z" || field(20) > 1;
  return ProcessStat{ProcessEntry{id, id_field(4), id_field(5), id_field(6), field(22)}, is_running};
}

std::vector<ProcessEntry> all_processes() {
  std::vector<ProcessEntry> all;
  std::error_code error;
  // In the /proc of another namespace, the ids would name other processes than they do for kill().
  if (fs::read_symlink("/proc/self", error) != std::to_string(getpid())) return all;
  for (fs::directory_iterator at("/proc", error); at != fs::directory_iterator(); at.increment(error)) {
    const std::optional<std::int64_t> id = kernel_number(at->path().filename().native());
    if (!id) continue;
    if (const std::optional<ProcessStat> stat = stat_of(static_cast<pid_t>(*id))) all.push_back(stat->entry);
  }
  return all;
}

}  // namespace

bool ProcessEntry::is_running() const {
  const std::optional<ProcessStat> now = stat_of(id);
  return now && is_same(now->entry) && now->is_running;
}

bool ProcessEntry::send(int signal) const {
  const std::optional<ProcessStat> now = stat_of(id);
  if (!now || !is_same(now->entry)) return false;
  const bool may_signal = kill(id, 0) == 0;
  kill(now->entry.group == id ? -id : id, signal);
  return may_signal;
}

std::vector<ProcessEntry> process_trees(const ProcessFilter& is_root, const ChildFilter& follows) {
  std::vector<ProcessEntry> found;
  std::multimap<pid_t, ProcessEntry> by_parent;
  for (const ProcessEntry& process : all_processes()) {
    if (is_root(process)) {
      found.push_back(process);
    } else {
      by_parent.emplace(process.parent, process);
    }
  }
  for (std::size_t next = 0; next < found.size(); ++next) {
    const ProcessEntry parent = found[next];
    const auto [first, last] = by_parent.equal_range(parent.id);
    for (auto at = first; at != last; ++at) {
      // The table is not read in one instant: a child that is older than its parent had another with that id.
      if (at->second.start >= parent.start && follows(at->second, parent)) found.push_back(at->second);
    }
  }
  return found;
}

}  // namespace jostle::os
