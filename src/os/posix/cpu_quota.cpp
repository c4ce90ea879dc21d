// The formats are those of cgroups(7), of mountinfo in proc(5), and of the kernel's cgroup-v2 and sched-bwc pages.
#include "os/posix/cpu_quota.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <string_view>
#include <vector>

#include "os/posix/kernel_file.hpp"

namespace jostle::os {
namespace {

namespace fs = std::filesystem;

struct Cgroup {
  bool is_v2;
  fs::path path;
};

bool lists_cpu(std::string_view names) { return std::ranges::count(kernel_fields(names, ","), "cpu") > 0; }

/// A system may have both versions, and then the controller is in version 2 only if version 1 does not have it.
std::optional<Cgroup> cpu_cgroup(std::string_view memberships) {
  std::optional<Cgroup> found;
  for (const std::string_view line : kernel_fields(memberships, "\n")) {
    const std::size_t first = line.find(':');
    const std::size_t second = line.find(':', first + 1);
    if (second == std::string_view::npos) continue;
    const std::string_view controllers = line.substr(first + 1, second - first - 1);
    if (lists_cpu(controllers)) return Cgroup{false, line.substr(second + 1)};
    if (controllers.empty()) found = Cgroup{true, line.substr(second + 1)};
  }
  return found;
}

/// In mountinfo, white space and a backslash are a backslash and three octal digits.
std::string mount_path(std::string_view field) {
  std::string path;
  for (std::size_t at = 0; at < field.size(); ++at) {
    char byte = field[at];
    if (byte == '\\' && at + 3 < field.size()) {
      std::from_chars(field.data() + at + 1, field.data() + at + 4, byte, 8);
      at += 3;
    }
    path += byte;
  }
  return path;
}

/// The folders of the group and of those above it. A container's mount may start below the top of the hierarchy.
std::vector<std::string> cgroup_folders(const Cgroup& group, std::string_view mounts) {
  std::vector<std::string> folders;
  for (const std::string_view line : kernel_fields(mounts, "\n")) {
    if (line.find(group.is_v2 ? " - cgroup2 " : " - cgroup ") == std::string_view::npos) continue;
    const std::vector<std::string_view> fields = kernel_fields(line);
    if (fields.size() < 5 || (!group.is_v2 && !lists_cpu(fields.back()))) continue;
    const fs::path below = group.path.lexically_relative(mount_path(fields[3]));
    if (below.empty() || *below.begin() == "..") continue;
    folders.push_back(mount_path(fields[4]));
    for (const fs::path& name : below) {
      if (name != ".") folders.push_back(folders.back() + '/' + name.string());
    }
  }
  return folders;
}

std::optional<unsigned> quota_in(const std::string& folder, bool is_v2) {
  const std::string text =
      is_v2 ? read_kernel_file(folder + "/cpu.max")
            : read_kernel_file(folder + "/cpu.cfs_quota_us") + read_kernel_file(folder + "/cpu.cfs_period_us");
  const std::vector<std::string_view> fields = kernel_fields(text);
  if (fields.size() != 2) return std::nullopt;
  const std::int64_t quota = kernel_number(fields[0]).value_or(0);  // No limit is "max" or -1.
  const std::int64_t period = kernel_number(fields[1]).value_or(0);
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<unsigned>(std::min<std::int64_t>(((quota - 1) / period) + 1, std::numeric_limits<int>::max()));
}

}  // namespace

std::optional<unsigned> cpu_quota(const std::string& root) {
  const std::optional<Cgroup> group = cpu_cgroup(read_kernel_file(root + "/proc/self/cgroup"));
  if (!group) return std::nullopt;
  std::optional<unsigned> least;
  for (const std::string& folder : cgroup_folders(*group, read_kernel_file(root + "/proc/self/mountinfo"))) {
    const std::optional<unsigned> quota = quota_in(root + folder, group->is_v2);
    if (quota && (!least || *quota < *least)) least = quota;
  }
  return least;
}

}  // namespace jostle::os
