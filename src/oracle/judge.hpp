#pragma once

#include <vector>

#include "oracle/reader.hpp"
#include "oracle/verdict.hpp"

namespace jostle::oracle {

/// Asks each oracle in turn what the replies to a trial mean. It runs nothing.
Verdict judge(const Reader& reader, const Baseline& baseline, const Trial& trial, std::vector<target::Reply> replies);

}  // namespace jostle::oracle
