#pragma once

#include <vector>

#include "finding/finding.hpp"

// Where findings stand on the scale from everyday to hint.
namespace jostle::finding {

/// Of those with one rarity, the worst first. Otherwise the order stays.
void sort_commonest_first(std::vector<Finding>& findings);

/// Makes a finished report what it would have been under this level: hints become findings, or hints again.
void set_fail_on(Report& report, FailOn level);

}  // namespace jostle::finding
