#pragma once

#include <vector>

#include "finding/finding.hpp"

namespace jostle::finding {

/// Beyond so many groups, the replies of one kind share one, with this text.
inline constexpr std::size_t most_reply_groups = 100;
inline constexpr std::string_view other_wordings = "in other words";

/// What the texts of one group have in common.
std::string wording_of(std::string_view kind, std::string_view text);

/// Counts more replies in the group of their kind and wording, and keeps the largest group first.
void add_replies(std::vector<ReplyGroup>& groups, ReplyGroup more);

}  // namespace jostle::finding
