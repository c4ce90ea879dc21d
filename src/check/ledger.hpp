#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "check/settings.hpp"

namespace jostle::check {

/// The confirmed findings of a run: one for each cause, whatever the spelling, the place or the fixture.
class Ledger {
 public:
  /// After this many places for one cause, we say "and more" and move on.
  static constexpr std::size_t most_places = 3;

  explicit Ledger(const Settings& settings) : settings_(&settings) {}

  /// The same for this cause and program name on any machine, in any version.
  std::string id_of(std::string_view cause) const;

  /// Asked for every edit of a large fixture, so the answers are kept.
  bool is_accepted(const std::string& id, const std::string& shape) const;

  /// The finding that is not accepted, or the one that is. Pointers stay valid.
  Finding* find(const std::string& id);
  Finding* find_accepted(const std::string& id);

  /// Whether a failure at this place would be the first of its finding, or show it in fewer edits.
  bool wants_evidence(const Finding& candidate);

  /// Makes it a new finding, or adds its place to the one with its id, which it returns.
  Finding& add(Finding finding);

  std::deque<Finding>& findings() { return findings_; }
  void move_to(Report& report);

 private:
  bool is_accepted(const Finding& finding) const {
    return is_accepted(finding.id, finding.place ? finding.place->shape : "");
  }

  const Settings* settings_;
  std::deque<Finding> findings_;
  std::deque<Finding> accepted_;
  mutable std::map<std::pair<std::string, std::string>, bool> answers_;
};

inline bool has_all_places(const Finding& finding) { return finding.also_at.size() + 1 >= Ledger::most_places; }

}  // namespace jostle::check
