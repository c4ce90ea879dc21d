#pragma once

#include <string>
#include <vector>

#include "finding/finding.hpp"

// The lines under a finding's title, for every format. All text from here is safe for a terminal.
namespace jostle::report {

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
