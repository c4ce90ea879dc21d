#pragma once

#include <vector>

#include "finding/finding.hpp"

namespace jostle::finding {

/// Adds it, or else its shapes to the one with its id.
void add_symptom(Finding& finding, Symptom symptom);

/// Of `probe`'s findings in the report's order, makes each that has the cause of another a symptom of that one, and
/// returns those that it took out. The order and all ids stay, and doing it again changes nothing.
std::vector<Finding> join_same_causes(std::vector<Finding>& findings);

/// The same for a whole report, whose fixtures then list the joined findings. It leaves that of `fuzz` as it is.
std::vector<Finding> join_same_causes(Report& report);

}  // namespace jostle::finding
