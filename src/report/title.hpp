#pragma once

#include <string>

#include "finding/finding.hpp"

// A finding in one line, for every format. All text from here is safe for a terminal.
namespace jostle::report {

/// "a number's spelling changes the result".
std::string title(const finding::Finding& finding, const finding::Report& report);

/// What the titles of all findings with this one's family and outcome have in common.
std::string general_title(const finding::Finding& finding, const finding::Report& report);

/// The title with " (everyday)".
std::string title_with_rarity(const finding::Finding& finding, const finding::Report& report);

bool is_malformed_accepted(const finding::Finding& finding);

/// Whether the edit is in an earlier message, and the failure shows on the fixture as it is.
bool spoils(const finding::Finding& finding);

}  // namespace jostle::report
