#pragma once

#include "crash/trace.hpp"

namespace jostle::crash {

/// Whether an exception says no in the way that `example`, the answer to plainly malformed text, does.
bool refuses_like(const Trace& example, const Trace& trace);

}  // namespace jostle::crash
