#pragma once

#include <string>

#include "base/quantity.hpp"
#include "oracle/trial.hpp"

namespace jostle::oracle {

/// The longest that a case may take before it is slow. It leaves room for a busy machine and an interpreter, and for
/// the start of a stream.
Seconds time_in_proportion(const Baseline& baseline, const Trial& trial);

/// How long the run took, beside the time for the fixture.
std::string describe_slowness(const Baseline& baseline, const target::Reply& reply);

}  // namespace jostle::oracle
