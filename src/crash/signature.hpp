#pragma once

#include <string>
#include <vector>

#include "crash/crash.hpp"
#include "crash/trace.hpp"

namespace jostle::crash {

/// Its kind and top_frames(), made safe to print.
Crash crash_of(const Trace& trace);

/// The frames that tell this fault from others, and that do not depend on the input that reached it.
std::vector<std::string> top_frames(const Trace& trace);

/// The frames that are not the runtime's, or all if there are no others.
std::vector<Frame> program_frames(const Trace& trace);

}  // namespace jostle::crash
