#pragma once

#include <vector>

#include "finding/finding.hpp"

namespace jostle::finding {

/// Counts more replies in the group of their kind and wording, and keeps the largest group first. The number of groups
/// is bounded: later wordings share one group for each kind.
void add_replies(std::vector<ReplyGroup>& groups, ReplyGroup more);

}  // namespace jostle::finding
