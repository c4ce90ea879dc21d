#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "engine/diagnosis/diagnosis.hpp"

namespace jostle::engine {

/// What a failure calls for.
enum class Need : std::uint8_t {
  nothing,
  mention,    ///< It adds a name or a shape to a finding, which takes no run.
  diagnosis,  ///< It has to be diagnosed, with nothing else running.
};

/// Decides which failures of cases with few edits are diagnosed. There may be thousands, and most are of a cause that
/// is known.
class FailureSelector {
 public:
  FailureSelector(Session& session, Diagnosis& diagnosis) : session_(&session), diagnosis_(&diagnosis) {}

  /// Changes nothing, but is for one thread at a time.
  Need need_of(const Case& failing, const Verdict& verdict) const;

  /// Whether the case is so like earlier hangs that it is not worth the wait. Threads may call it at once.
  bool would_hang(const CaseId& id) const {
    return !(hangs_.empty() && slow_names_.empty()) && is_like_hangs(id.source->expand(id));
  }

  /// Takes a case that ended, but slowly. After a few with one name, those of extreme size are left out.
  void note_slow(const CaseId& id);

  /// Takes a failure that was seen while exploring. Returns false if it vanished when run alone.
  bool examine(const Case& failing, const Verdict& verdict);

  /// Takes a case after which a long-lived program has died. Returns how it fails alone, if it does.
  std::optional<Verdict> examine_killer(const CaseId& id);

 private:
  /// The name of a case, and its place.
  using Hang = std::pair<std::string_view, json::TokenId>;

  static std::optional<Hang> as_hang(const Case& some);
  bool is_commoner_than_tolerated_hang(const IdentifiedCause& hang) const;
  bool is_like_hangs(const Case& untried) const;
  bool is_explained(const CaseId& combined, const Verdict& verdict) const;
  Verdict run_alone(const Case& some);
  Verdict run_patiently(const Case& some, double patience);
  void diagnose_if_new(const Case& failing, const Verdict& verdict);
  void examine_unconfirmed_hang(const Case& failing, const Verdict& timeout, const Case& shrunk);
  bool is_slow(const Case& ended, const Verdict& pass);
  bool explain_by_size(const Case& failing, const Verdict& timeout);
  void add_to_finding(const Case& failing, const Verdict& verdict, bool has_run_alone);
  bool fails_by_itself(const Case& failing, const Verdict& verdict);

  Session* session_;
  Diagnosis* diagnosis_;
  std::set<Hang> hangs_;
  std::set<std::string_view> slow_names_;  ///< Their cases of extreme size are left out.
  std::map<std::string_view, unsigned> slow_cases_;
  int shrunk_texts_ = 0;  ///< Cases that have no site.
};

}  // namespace jostle::engine
