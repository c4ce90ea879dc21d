#pragma once

#include <string_view>

#include "finding/finding.hpp"

// A report holds only as much of each input and reply as a person would look at; the saved finding has the rest.
namespace jostle::store {

/// Two texts, as what they share at both ends and what is between. No character is split.
struct Difference {
  std::string_view lead;
  std::string_view before;
  std::string_view after;
  std::string_view trail;
};
Difference difference_of(std::string_view before, std::string_view after);

/// Whether abridged() has left bytes out of the text.
bool has_gap(std::string_view text);

/// With large inputs cut to the surroundings of the edit, and large replies to their ends. Doing it twice changes
/// nothing more, so a report that is read back shows what it showed at first.
finding::Finding abridged(finding::Finding finding);
finding::Report abridged(finding::Report report);

}  // namespace jostle::store
