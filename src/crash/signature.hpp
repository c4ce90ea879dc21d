#pragma once

#include <vector>

#include "crash/crash.hpp"
#include "crash/trace.hpp"

namespace jostle::crash {

/// Its kind and the frames that tell it from other faults, made safe to print.
Crash crash_of(const Trace& trace);

/// The frames that are not the runtime's, or all if there are no others.
std::vector<Frame> program_frames(const Trace& trace);

}  // namespace jostle::crash
