#pragma once

#include <memory>

#include "os/process.hpp"
#include "target/target.hpp"

namespace jostle::target {

/// A program that is started for each request and reads it from standard input.
std::unique_ptr<Target> command_target(os::Launch launch);

}  // namespace jostle::target
