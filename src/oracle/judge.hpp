#pragma once

#include <vector>

#include "oracle/reader.hpp"
#include "oracle/verdict.hpp"

namespace jostle::oracle {

/// Asks each oracle in turn what the replies to a trial mean. It runs nothing.
Verdict judge(const Reader& reader, const Baseline& baseline, const Trial& trial, std::vector<target::Reply> replies);

/// For a trial that has passed: the first hint that it shows, as the verdict that it would get if that hint counted
/// as a failure. The replies are left out.
std::optional<Verdict> hint_in(const Reader& reader, const Baseline& baseline, const Trial& trial,
                               const Verdict& passed);

}  // namespace jostle::oracle
