#pragma once

#include <string_view>
#include <vector>

#include "finding/finding.hpp"

namespace jostle::finding {

// Remarks of a Change that count as evidence. Stored reports have them, and shards are joined from those.
inline constexpr std::string_view remark_on_a_name = "in the member's name";
inline constexpr std::string_view remark_on_a_late_member = "ends up too far from the start after ";

/// Adds it, or else its shapes to the one with its id.
void add_symptom(Finding& finding, Symptom symptom);

/// Of `probe`'s findings in the report's order, makes each that has the cause of another a symptom of that one, and
/// returns those that it took out. The order and all ids stay, and doing it again changes nothing.
std::vector<Finding> join_same_causes(std::vector<Finding>& findings);

/// The same for a whole report, whose fixtures then list the joined findings. It leaves that of `fuzz` as it is.
std::vector<Finding> join_same_causes(Report& report);

}  // namespace jostle::finding
