#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "oracle/reader.hpp"

// What an oracle is given, and what it returns. See "Adding an oracle" in ARCHITECTURE.md.
namespace jostle::oracle {

/// One case, and what the programs made of it.
struct Observation {
  const Trial& trial;
  const Baseline& baseline;
  std::span<const target::Reply> replies;  ///< One for each program that was run, the tested one first.
  const Reader& reader;
  bool accepted;  ///< By the tested program.
  /// Its output as `--output` reads it. Null unless it accepted the case, must give a valid or the same result, and
  /// printed other bytes than for the baseline.
  const compare::Result* result;

  const target::Reply& reply() const { return replies.front(); }
};

/// What shows a failure. All of it may be empty.
struct Evidence {
  std::optional<compare::Mismatch> mismatch;  ///< With the baseline, or between two programs.
  std::string detail;                         ///< One line: a crash's signature, or what is wrong with the output.
  std::vector<unsigned> camps;                ///< Programs that agree have the same number.
  std::string former_detail;                  ///< What the first release said instead, which accepted ids still hash.
  std::string rule;         ///< For a hint, the option that would make it a rule, as a shell line: `--keeps /id`.
  std::string cause;        ///< Where findings are told apart by their input: what the reply shows that does so better.
  std::string schema_rule;  ///< The rule of a schema that the failure is about. Each is a finding of its own.
  std::string rarity_reason;  ///< Why the program probably means to do this, so that no input makes it `everyday`.
  std::string operation;      ///< If one of the later replies shows it.
};

/// A pure function, which threads call at once. It returns nothing unless it sees its outcome.
using Oracle = std::optional<Evidence>(const Observation& seen);

}  // namespace jostle::oracle
