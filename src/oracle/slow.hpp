#pragma once

#include "base/quantity.hpp"
#include "oracle/trial.hpp"

namespace jostle::oracle {

/// The longest that a case may take before it is slow. It leaves room for a busy machine and an interpreter.
Seconds time_in_proportion(const Baseline& baseline, const Trial& trial);

}  // namespace jostle::oracle
