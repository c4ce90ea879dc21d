#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "finding/finding.hpp"

namespace jostle::finding {

/// What the user has of findings outside a run. Each may be empty.
struct StoreHooks {
  /// Whether the user has accepted the finding with this id at places of this shape. Nothing in the reply tells one
  /// hang from another, so for a hang the mutagen has to be accepted too. Otherwise that is empty.
  std::function<bool(const std::string& id, const std::string& shape, const std::string& mutagen)> is_accepted;
  /// Whether the user has accepted this id anywhere, for this program.
  std::function<bool(const std::string& id)> has_accepted;
  /// Called when a finding that is not accepted is confirmed, or gets better evidence.
  std::function<void(Finding&)> save;
  /// Called for such a finding if it turns out to be flaky after all.
  std::function<void(const Finding&)> withdraw;
};

/// The confirmed findings of a run: one for each cause, whatever the spelling, the place or the fixture.
class Ledger {
 public:
  /// After this many places for one cause, we say "and more" and move on.
  static constexpr std::size_t most_places = 3;

  /// After so many mutagens have hung at one place, any is taken to.
  static constexpr std::size_t most_hanging_mutagens = 12;

  /// See target::Program for the former name, and Setup for the operation.
  explicit Ledger(std::string program = "", StoreHooks store = {}, std::string former_program = "",
                  std::string operation = "")
      : program_(std::move(program)),
        former_program_(std::move(former_program)),
        operation_(std::move(operation)),
        store_(std::move(store)) {}

  /// The same for this cause and program name on any machine, in any version. Where the first release gave several of
  /// today's findings one id, and the user has accepted that, they keep it.
  std::string id_of(std::string_view cause, std::string_view former_cause = "") const;

  /// The same, but in a service each operation that fails has an id of its own, unless the failure shows that they
  /// share its cause.
  std::string id_of(const oracle::Verdict& failure, std::string_view cause, std::string_view former_cause = "") const;

  /// Asked for every edit of a large fixture, so the answers are kept. Threads may call it at once.
  bool is_accepted(const std::string& id, const std::string& shape, const std::string& mutagen) const;

  /// Whether there is a finding with this id, accepted or not.
  bool has(const std::string& id) const;

  /// Whether there is one that fails in this way.
  bool shows(const oracle::Verdict& failure) const;

  /// The finding that is not accepted, or the one that is. Pointers stay valid.
  Finding* find(const std::string& id);
  Finding* find_accepted(const std::string& id);

  /// Whether a failure at this place would be the first of its finding, or show it in a commoner or smaller input.
  bool wants_evidence(const Finding& candidate);

  /// Makes it a new finding, or adds its place to the one with its id, which it returns.
  Finding& add(Finding finding);

  /// Whether there is no finding that is not accepted, apart from hints.
  bool empty() const { return !fails_at(FailOn::extreme); }
  bool fails_at(FailOn level) const;

  /// Whether the user has accepted this id anywhere, or another finding of this run.
  bool may_be_accepted(const std::string& id) const {
    return !accepted_.empty() || (store_.has_accepted && store_.has_accepted(id));
  }

  const std::deque<Finding>& findings() const { return findings_; }

  /// Removes the findings that are not accepted and do not hold. `fails` may add to their evidence.
  void withdraw_if(const std::function<bool(Finding&)>& fails);

  void move_to(Report& report);

 private:
  /// For one that has just been confirmed, and so has one place and at most one mutagen.
  bool is_accepted(const Finding& finding) const {
    return is_accepted(finding.id, finding.place ? finding.place->shape : "",
                       finding.hung_with.empty() ? "" : finding.hung_with.begin()->second.front());
  }

  std::string program_;
  std::string former_program_;
  std::string operation_;
  StoreHooks store_;
  std::deque<Finding> findings_;
  std::deque<Finding> accepted_;
  mutable std::mutex answering_;
  mutable std::map<std::array<std::string, 3>, bool> answers_;
};

inline bool is_better_evidence(std::optional<Rarity> rarity, std::uint64_t edits, unsigned oddity,
                               const Finding& than) {
  return std::tuple(rarity, edits, oddity) < std::tuple(than.rarity, than.edits, than.oddity);
}

inline bool has_all_places(const Finding& finding) { return finding.also_at.size() + 1 >= Ledger::most_places; }

}  // namespace jostle::finding
