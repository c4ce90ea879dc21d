#include "os/posix/process_table.hpp"

#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <system_error>

#include "base/format.hpp"
#include "os/posix/kernel_file.hpp"

namespace jostle::os {
namespace {

namespace fs = std::filesystem;

struct ProcessStat {
  ProcessEntry entry;
  bool is_running;
};

/// In the /proc of another namespace, the ids would name other processes than they do for kill().
bool is_our_proc() {
  std::error_code missing;
  return fs::read_symlink("/proc/self", missing) == std::to_string(getpid());
}

std::optional<ProcessStat> stat_of(pid_t id) {
  if (!is_our_proc()) return std::nullopt;
  const std::string text = read_kernel_file(formatted("/proc/{}/stat", id));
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

/// The ids that name entries of a folder of /proc.
std::vector<pid_t> ids_in(const std::string& folder) {
  std::vector<pid_t> ids;
  std::error_code error;
  for (fs::directory_iterator at(folder, error); at != fs::directory_iterator(); at.increment(error)) {
    if (const std::optional<std::int64_t> id = kernel_number(at->path().filename().native()))
      ids.push_back(static_cast<pid_t>(*id));
  }
  return ids;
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

std::optional<ProcessEntry> find_process(pid_t id) {
  const std::optional<ProcessStat> stat = stat_of(id);
  return stat ? std::optional(stat->entry) : std::nullopt;
}

std::vector<ProcessEntry> all_processes() {
  std::vector<ProcessEntry> all;
  for (const pid_t id : ids_in("/proc")) {
    if (const std::optional<ProcessEntry> process = find_process(id)) all.push_back(*process);
  }
  return all;
}

std::vector<ProcessEntry> children_of(pid_t parent) {
  std::vector<ProcessEntry> children;
  for (const pid_t thread : ids_in(formatted("/proc/{}/task", parent))) {
    const std::string listed = read_kernel_file(formatted("/proc/{}/task/{}/children", parent, thread));
    for (const std::string_view id : kernel_fields(listed)) {
      const std::optional<ProcessEntry> child = find_process(static_cast<pid_t>(kernel_number(id).value_or(0)));
      if (child && child->parent == parent) children.push_back(*child);
    }
  }
  return children;
}

std::vector<ProcessEntry> with_descendants(const std::vector<ProcessEntry>& roots, const ChildFilter& follows) {
  std::vector<ProcessEntry> found;
  std::set<pid_t> seen;
  for (const ProcessEntry& root : roots) {
    const std::optional<ProcessEntry> now = find_process(root.id);
    if (now && root.is_same(*now) && seen.insert(root.id).second) found.push_back(*now);
  }
  for (std::size_t next = 0; next < found.size(); ++next) {
    const ProcessEntry parent = found[next];
    for (const ProcessEntry& child : children_of(parent.id)) {
      if (follows(child, parent) && seen.insert(child.id).second) found.push_back(child);
    }
  }
  return found;
}

}  // namespace jostle::os
