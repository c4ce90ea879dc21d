#pragma once

#include <memory>

#include "target/reset.hpp"
#include "target/spec.hpp"

namespace jostle::target {

/// A program that is started for each request. It reads standard input, or a file if its command names one.
std::unique_ptr<Target> process_target(const Spec& spec, const os::Stop* stop, Reset reset);

}  // namespace jostle::target
