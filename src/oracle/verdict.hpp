#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compare/comparison.hpp"
#include "json/edit.hpp"
#include "target/reply.hpp"

namespace jostle::oracle {

/// Failures come worst first.
enum class Outcome : std::uint8_t {
  changed,
  disagreed,
  not_rejected,
  crashed,
  hung,
  invalid_output,
  rejected,
  passed,
  skipped,  ///< It ran into a limit of ours, which says nothing about the program.
};

/// As reports spell it: "not-rejected".
std::string_view name_of(Outcome outcome);
std::optional<Outcome> outcome_named(std::string_view name);

/// What must hold for one case. No case may crash or hang.
struct Expectation {
  bool same_result = false;  ///< As the baseline's.
  bool valid_output = false;
  bool refusal = false;
  bool agreement = false;  ///< Among all the programs.
  bool survival = false;   ///< A stream or server must still be there a little after its answer.
};

/// An input on which the program behaves, and what it makes of it.
struct Baseline {
  json::Input input;
  target::Reply reply;
  compare::Result result;
};

struct Verdict {
  Outcome outcome = Outcome::passed;
  bool accepted = false;                      ///< By the tested program.
  bool is_death = false;                      ///< A crash that ended the process, unlike a server's 500.
  std::vector<target::Reply> replies;         ///< One for each program that was run, the tested one first.
  std::optional<compare::Mismatch> mismatch;  ///< With the baseline, or for `disagreed` between two programs.
  std::string detail;                         ///< A crash's signature, or what is wrong with the output.
  std::vector<unsigned> camps;                ///< For `disagreed`: programs that agree have the same number.

  bool failed() const { return outcome < Outcome::passed; }

  bool ends_process() const { return is_death || outcome == Outcome::hung; }

  /// Whether both show the same failure, as far as one run can tell.
  bool same_failure(const Verdict& other) const {
    return outcome == other.outcome && (outcome != Outcome::crashed || detail == other.detail) && camps == other.camps;
  }
};

}  // namespace jostle::oracle
