#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/rarity.hpp"
#include "compare/comparison.hpp"
#include "oracle/outcome.hpp"
#include "target/reply.hpp"

namespace jostle::oracle {

struct Verdict {
  Outcome outcome = Outcome::passed;
  bool accepted = false;               ///< By the tested program.
  bool is_death = false;               ///< A crash that ended the process, unlike a server's 500.
  std::vector<target::Reply> replies;  ///< One for each program that was run, the tested one first.

  // The oracle's Evidence.
  std::optional<compare::Mismatch> mismatch;
  std::string detail;
  std::vector<unsigned> camps;
  std::string former_detail;
  std::string rule;
  std::string cause;
  std::string schema_rule;
  std::string rarity_reason;
  std::string operation;  ///< Of a service: the one whose reply shows the failure, unless that is the tested one.

  std::string error_line;  ///< Of a failure: the line in which the tested program names the error, if it does.

  bool is_early = false;  ///< It is about a message of the trial's `before`, so the input was never sent.

  bool failed() const { return outcome != Outcome::passed && outcome != Outcome::skipped; }

  bool ends_process() const { return is_death || outcome == Outcome::hung; }

  /// The commonest rarity that any input can give this failure.
  Rarity least_rarity() const { return rarity_reason.empty() ? Rarity::everyday : Rarity::unusual; }

  /// The detail or the schema's rule, if it is what tells such failures apart. Why valid input is refused shows only
  /// when it is shrunk.
  std::string_view signature() const {
    if (!schema_rule.empty() && outcome != Outcome::rejected) return schema_rule;
    return traits_of(outcome).grouping == Grouping::by_detail ? std::string_view(detail) : "";
  }

  /// Whether both show the same failure, as far as one run can tell.
  bool same_failure(const Verdict& other) const {
    return outcome == other.outcome && signature() == other.signature() && camps == other.camps &&
           is_early == other.is_early && operation == other.operation;
  }
};

}  // namespace jostle::oracle
