#pragma once

#include <string>
#include <vector>

#include "finding/finding.hpp"

// What every format says about a finding. All text from here is safe for a terminal.
namespace jostle::report {

/// "a number's spelling changes the result".
std::string title(const finding::Finding& finding, const finding::Report& report);

/// What the titles of all findings with this one's family and outcome have in common.
std::string general_title(const finding::Finding& finding, const finding::Report& report);

/// The title with " (everyday)".
std::string title_with_rarity(const finding::Finding& finding, const finding::Report& report);

/// A quotation repeats what a program printed, for formats that do not show its whole reply.
enum class Topic : std::uint8_t { edit, result, quotation, reach };

/// A line of a finding. An empty label continues the line above.
struct Row {
  std::string label;
  std::string place;
  std::string text;
  Topic topic = Topic::edit;
};
std::vector<Row> rows_of(const finding::Finding& finding, const finding::Report& report);

/// The names of the programs that gave this answer; none if no camp has the number.
std::vector<std::string> camp_members(const oracle::Verdict& verdict, unsigned camp, const finding::Report& report);

}  // namespace jostle::report
