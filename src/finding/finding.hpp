#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/quantity.hpp"
#include "base/text.hpp"
#include "oracle/trial.hpp"
#include "oracle/verdict.hpp"

// What a check produces. Text from a fixture or a program is raw here: whoever prints it escapes it.
namespace jostle::finding {

struct Place {
  std::string fixture;  ///< Its path, or "stdin". The line in `position` tells the lines of a JSON Lines file apart.
  std::string pointer;
  std::string shape;  ///< The pointer with `*` for each array index.
  Position position;
};

/// One edit, for people.
struct Change {
  std::string pointer;
  std::string before;  ///< Both are excerpts, and both are empty where the remark says it all.
  std::string after;
  std::string remark;  ///< Holds no value from the fixture.
};

struct Finding {
  std::string id;
  std::string family;  ///< Empty if no edit is blamed: for what is flaky, or wrong with the fixture as it is.
  bool is_flaky = false;
  std::optional<Place> place;
  std::vector<Change> changes;  ///< The first few.
  std::uint64_t edits = 0;
  unsigned oddity = 0;     ///< Of two with as many edits, the less odd is the better evidence.
  std::string enrichment;  ///< What had to be added to the fixture's strings.

  std::vector<Place> also_at;
  /// Where there is more than was worth locating: the shapes of the places among which it is.
  std::vector<std::string> more_among;
  std::vector<std::string> spellings;  ///< That fail for this cause.
  std::vector<std::string> written_by;

  unsigned reproduced = 0;
  unsigned attempts = 0;

  // The evidence.
  oracle::Expectation expectation;
  std::string baseline;
  target::Reply baseline_reply;
  std::vector<json::Input> before;  ///< What a fresh process has to be sent first.
  json::Input input;
  oracle::Verdict verdict;
  std::string folder;  ///< Where it is saved, if it is.
  std::string reason;  ///< Why it is accepted, if it is.

  void set_evidence(const oracle::Baseline& behaves, oracle::Trial failing, oracle::Verdict result);
  oracle::Trial trial() const { return {input, expectation, before}; }
};

/// An entry of jostle.accepted.json.
struct Acceptance {
  std::string id;
  std::string command;  ///< "probe" or "fuzz".
  std::string program;
  std::string title;
  std::string reason;
  std::vector<std::string> shapes;
};

/// How the tested program answered the cases of `fuzz`.
struct Tally {
  std::uint64_t accepted = 0;
  std::uint64_t rejected = 0;
  std::uint64_t crashed = 0;
  std::uint64_t hung = 0;

  std::uint64_t total() const { return accepted + rejected + crashed + hung; }
  Tally& operator+=(const Tally& more) {
    return *this = {accepted + more.accepted, rejected + more.rejected, crashed + more.crashed, hung + more.hung};
  }
};

struct FixtureResult {
  std::string name;
  std::string problem;  ///< Why it could not be tested; empty if it was. Safe to print, and may have several lines.
  std::string problem_without_values;
  std::uint64_t cases = 0;  ///< Spellings or mutants.
  std::uint64_t skipped = 0;
  Tally tally;
  std::uint64_t runs = 0;
  Seconds duration{};
  std::vector<std::string> families;     ///< That were tried.
  std::vector<std::string> finding_ids;  ///< That show in it.
};

struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;
};

enum class Status : std::uint8_t { passed, failed, not_tested, interrupted };

struct Report {
  std::string command;  ///< "probe" or "fuzz".
  std::uint64_t seed = 0;
  Shard shard;
  /// A hash of all that decides the cases and their verdicts, which the shards of one run share.
  std::string campaign;
  std::vector<std::string> programs;  ///< Their names, the tested one first.
  std::uint64_t runs = 0;
  Seconds duration{};
  bool interrupted = false;

  std::vector<FixtureResult> fixtures;
  std::vector<Finding> findings;  ///< Worst first.
  std::vector<Finding> accepted;
  std::vector<Finding> flaky;
  std::vector<std::string> notes;  ///< Warnings, and what a bound cut short. Safe to print, and without values.
  std::vector<Acceptance> stale;   ///< What this run could have matched, and did not.

  Status status() const;
};

}  // namespace jostle::finding
