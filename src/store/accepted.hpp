#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "finding/finding.hpp"

// The findings that a project has chosen to live with, in the format `jostle-accepted`, version 1; see docs/formats.md.
namespace jostle::store {

inline constexpr std::string_view accepted_file = "jostle.accepted.json";

/// Members that are not ours, by name and as JSON. They are the user's notes, so a rewrite keeps them.
using Extras = std::vector<std::pair<std::string, std::string>>;

struct AcceptedEntry {
  finding::Acceptance acceptance;
  std::string outcome;
  std::string fixture;  ///< One in which it was seen, relative to the file's folder. Empty if none is known.
  std::string method;   ///< Over HTTP. Empty in an entry of the first release, whose id stood for every method.
  std::vector<std::string> mutagens;  ///< Of a hang: those that it covers. Empty for all.
  Extras extras;
};

class AcceptedList {
 public:
  AcceptedList() = default;

  /// Throws Error that names the file, the entry and the cause.
  explicit AcceptedList(const std::string& path);

  const std::vector<AcceptedEntry>& entries() const { return entries_; }

  /// Whether an entry has this id, and was not made for another HTTP method.
  bool has(const std::string& id, const std::string& method) const;

  /// Whether an entry has this id, and a pattern that matches the shape. If a mutagen is given, it must cover that too.
  bool covers(const std::string& id, const std::string& shape, const std::string& mutagen = "") const;
  /// Whether it does so for all places and mutagens of the finding.
  bool covers(const finding::Finding& finding) const;

  /// The reasons of the entries that cover any of the finding's places.
  std::string reason_for(const finding::Finding& finding) const;

  /// The entry's reason replaces any earlier one for its places. Other places keep theirs.
  void add(AcceptedEntry entry);

  /// Sorted, with a place on each line, so that a change makes a small diff.
  std::string text() const;

 private:
  std::vector<AcceptedEntry> entries_;
  Extras extras_;
};

/// The shapes of all places at which a finding was seen. One that has no place is at the root.
std::vector<std::string> shapes_of(const finding::Finding& finding);

}  // namespace jostle::store
