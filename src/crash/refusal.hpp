#pragma once

#include <span>
#include <vector>

#include "crash/trace.hpp"

namespace jostle::crash {

/// Adds the answer to plainly malformed text and, if it is a group, all that it holds.
void add_example(std::vector<Trace>& examples, const Trace& trace);

/// The exception, or those inside a group, unless they say no in the way that an example does.
std::vector<const Trace*> faults_in(const Trace& trace, std::span<const Trace> examples);

}  // namespace jostle::crash
