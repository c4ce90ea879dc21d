#include "os/posix/cpu_quota.hpp"

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

#include "base/file.hpp"

namespace jostle::os {
namespace {

class CpuQuota : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(root); }

  void put(const std::string& path, const std::string& text) const {
    make_folder(std::filesystem::path(root + path).parent_path().string());
    write_file(root + path, text + '\n');
  }

  void join_v2(const std::string& group) const {
    put("/proc/self/cgroup", "0::" + group);
    put("/proc/self/mountinfo",
        "21 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
        "30 21 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate");
  }

  void put_v1(const std::string& folder, const std::string& quota) const {
    put(folder + "/cpu.cfs_quota_us", quota);
    put(folder + "/cpu.cfs_period_us", "100000");
  }

  std::string root = temporary_name(testing::TempDir() + "quota");
};

TEST_F(CpuQuota, IsRoundedUpToWholeCores) {
  join_v2("/");
  for (const auto& [text, cores] : {std::pair{"1000 100000", 1U}, {"200000 100000", 2U}, {"100001 50000", 3U}}) {
    put("/sys/fs/cgroup/cpu.max", text);
    EXPECT_EQ(cpu_quota(root), cores) << text;
  }
}

TEST_F(CpuQuota, IsAbsentWithoutALimitThatCanBeRead) {
  EXPECT_EQ(cpu_quota(root), std::nullopt);
  join_v2("/");
  EXPECT_EQ(cpu_quota(root), std::nullopt);
  for (const char* text : {"max 100000", "", "100000", "100000 0", "a b"}) {
    put("/sys/fs/cgroup/cpu.max", text);
    EXPECT_EQ(cpu_quota(root), std::nullopt) << text;
  }
}

TEST_F(CpuQuota, IsTheLeastOfTheGroupAndThoseAboveIt) {
  join_v2("/pods/a:b/main");
  put("/sys/fs/cgroup/pods/cpu.max", "800000 100000");
  put("/sys/fs/cgroup/pods/other/cpu.max", "100000 100000");
  put("/sys/fs/cgroup/pods/a:b/cpu.max", "300000 100000");
  put("/sys/fs/cgroup/pods/a:b/main/cpu.max", "max 100000");
  EXPECT_EQ(cpu_quota(root), 3U);
  put("/sys/fs/cgroup/pods/a:b/main/cpu.max", "200000 100000");
  EXPECT_EQ(cpu_quota(root), 2U);
}

TEST_F(CpuQuota, OfAGroupThatWeAreOutsideDoesNotCount) {
  join_v2("/../other");
  put("/sys/fs/cgroup/cpu.max", "100000 100000");
  EXPECT_EQ(cpu_quota(root), std::nullopt);
}

TEST_F(CpuQuota, ComesFromVersion1IfThatHasTheController) {
  put("/proc/self/cgroup", "3:cpuset:/\n2:cpu,cpuacct:/job/step\n0::/");
  put("/proc/self/mountinfo",
      "31 21 0:27 / /cg/unified rw - cgroup2 cgroup2 rw\n"
      "32 21 0:28 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n"
      "33 21 0:29 / /cg/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct");
  put_v1("/cg/cpuset", "100000");
  put_v1("/cg/cpu,cpuacct/job/step", "-1");
  EXPECT_EQ(cpu_quota(root), std::nullopt);
  put_v1("/cg/cpu,cpuacct/job", "250000");
  EXPECT_EQ(cpu_quota(root), 3U);
}

TEST_F(CpuQuota, IsFoundWhereAContainerHasOnlyItsOwnGroupMounted) {
  put("/proc/self/cgroup", "2:cpu:/docker/a b");
  put("/proc/self/mountinfo", R"(33 21 0:29 /docker/a\040b /my\040cpu ro master:9 - cgroup cgroup rw,cpu)");
  put_v1("/my cpu", "400000");
  EXPECT_EQ(cpu_quota(root), 4U);
}

}  // namespace
}  // namespace jostle::os
