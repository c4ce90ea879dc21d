#pragma once

#include <memory>
#include <string>

#include "target/target.hpp"

namespace jostle::target {

/// A command, whose cases are explored in a faster way. Baselines, and all that confirms or replays a finding, run the
/// command as it is. If the faster way does not start, or answers the baseline otherwise, all cases do, and a note says
/// so. `name` begins that note: "--warm".
///
/// A faster way that uses a process or a file again gives `refused`, an input to send between two baselines. That must
/// end alike too.
std::unique_ptr<Target> with_cold_runs(std::unique_ptr<Target> cold, std::unique_ptr<Target> fast, std::string name,
                                       std::string refused = "");

}  // namespace jostle::target
