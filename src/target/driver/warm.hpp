#pragma once

#include <memory>

#include "target/reset.hpp"
#include "target/spec.hpp"

namespace jostle::target {

/// A Python command that is imported once, and forked for each case. Throws Error for any other command.
std::unique_ptr<Target> warm_target(const Spec& spec, const os::Stop* stop, Reset reset);

bool can_be_warm(const Spec& spec);

/// Such a command, started for each case. A note suggests --warm if starting is most of a run.
std::unique_ptr<Target> cold_python_target(const Spec& spec, const os::Stop* stop, Reset reset);

}  // namespace jostle::target
