#pragma once

#include <memory>
#include <string>
#include <vector>

#include "os/stop.hpp"
#include "target/reset.hpp"
#include "target/spec.hpp"

namespace jostle::target {

/// How to start a driver. See drivers/README.md.
struct DriverCommand {
  Language language;
  std::vector<std::string> interpreter;
  std::vector<std::string> arguments;  ///< Those after the marker.
};

/// A program that gets its cases through a driver. Each worker has one of its own, and starts another when it has
/// ended.
std::unique_ptr<Target> driven_target(DriverCommand command, const Spec& spec, const os::Stop* stop, Reset reset);

/// A Python or JavaScript function.
std::unique_ptr<Target> call_target(const Spec& spec, const os::Stop* stop, Reset reset);

}  // namespace jostle::target
