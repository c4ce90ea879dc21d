#pragma once

#include <optional>
#include <string>

namespace jostle::os {

/// How many cores' worth of time our control group and those above it allow, rounded up. None if they set no limit.
/// `root` is put before every path that is read.
std::optional<unsigned> cpu_quota(const std::string& root = "");

}  // namespace jostle::os
