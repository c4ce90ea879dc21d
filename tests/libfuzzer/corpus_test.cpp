#include <gtest/gtest.h>

#include <filesystem>

#include "base/file.hpp"
#include "libfuzzer/targets.hpp"

namespace jostle::fuzz_targets {
namespace {

TEST(Corpus, NoSeedAndNoOldCrashBreaksItsTarget) {
  for (const Target& target : targets()) {
    int inputs = 0;
    for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(CORPUS) / target.name)) {
      EXPECT_NO_THROW(target.run(read_file(entry.path()))) << entry.path();
      ++inputs;
    }
    EXPECT_GT(inputs, 0) << target.name;
  }
}

}  // namespace
}  // namespace jostle::fuzz_targets
