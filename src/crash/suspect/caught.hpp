#pragma once

#include <optional>

#include "crash/scan.hpp"
#include "crash/trace.hpp"

namespace jostle::crash {

/// An exception with a stack, whether the runtime printed it, or a handler did in its own way.
std::optional<Trace> caught_trace_in(Lines lines);

}  // namespace jostle::crash
