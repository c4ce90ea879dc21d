#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/quantity.hpp"
#include "base/rarity.hpp"
#include "base/text.hpp"
#include "oracle/trial.hpp"
#include "oracle/verdict.hpp"
#include "schema/standing.hpp"

// What a check produces. Text from a fixture or a program is raw here: whoever prints it escapes it.
namespace jostle::finding {

struct Setup;

/// What a fixture is called that jostle has made itself.
inline constexpr std::string_view generated_fixture = "generated";

inline bool names_a_file(std::string_view fixture) { return fixture != "stdin" && fixture != generated_fixture; }

struct Place {
  std::string fixture;  ///< Usually its path. The line in `position` tells the lines of a JSON Lines file apart.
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

/// What `probe` knows of a finding's first edit, by which findings with one cause are joined.
struct Misread {
  enum class Form : std::uint8_t {
    other,
    integer_as_float,  ///< A whole number has gained a point or an exponent.
    escaped_ascii,     ///< A character that no serializer escapes is escaped.
    late_member,       ///< Padding puts the member that the first change points to too far from the start.
  };
  Form form = Form::other;
  bool is_in_name = false;
  std::vector<std::string> members;  ///< Two names that must not come in this order.

  bool operator==(const Misread&) const = default;
};

/// Another finding that was joined to this one, because it has the same cause.
struct Symptom {
  std::string id;  ///< Accepting the finding accepts this one too, at its own shapes.
  std::string family;
  oracle::Outcome outcome;
  Change change;
  std::vector<std::string> shapes;
};

struct Finding {
  std::string id;
  std::string family;  ///< Empty if no edit is blamed: for what is flaky, or wrong with the fixture as it is.
  bool is_flaky = false;
  bool is_hint = false;          ///< It breaks no stated rule. Under `--fail-on hint`, none is.
  bool is_shrunk = true;         ///< Otherwise the time was over, and it may have edits that it does not need.
  std::optional<Rarity> rarity;  ///< None for what is flaky, or was stored by the first release.
  std::optional<Place> place;
  std::vector<Change> changes;  ///< The first few.
  std::uint64_t edits = 0;
  unsigned oddity = 0;     ///< Of two with as many edits, the less odd is the better evidence.
  std::string enrichment;  ///< What had to be added to the fixture: characters, or else words.

  std::vector<Place> also_at;
  /// Where there is more than was worth locating: the shapes of the places among which it is.
  std::vector<std::string> more_among;
  std::vector<std::string> spellings;  ///< That fail for this cause.
  /// Of a hang: for each shape, the mutagens that timed out there, if only at the short timeout.
  std::map<std::string, std::vector<std::string>> hung_with;
  std::vector<std::string> written_by;
  std::vector<Symptom> symptoms;
  Misread misread;

  unsigned reproduced = 0;
  unsigned attempts = 0;

  // The evidence.
  oracle::Expectation expectation;
  std::string baseline;
  target::Reply baseline_reply;
  std::optional<Seconds> baseline_warm_time;  ///< It is not stored.
  std::vector<json::Input> before;            ///< What a fresh process has to be sent first.
  json::Input input;
  oracle::Verdict verdict;
  std::string folder;                        ///< Where it is saved, if it is.
  std::string reason;                        ///< Why it is accepted, if it is.
  std::string curl;                          ///< A command that sends the input, if it went over HTTP.
  std::optional<schema::Standing> standing;  ///< Of the input, if there is a schema.

  // For a service.
  std::string operation;               ///< That was sent the input. The verdict says if another one failed.
  std::shared_ptr<const Setup> setup;  ///< In place of the run's. A report that is read back has none.

  void set_evidence(const oracle::Baseline& behaves, oracle::Trial failing, oracle::Verdict result);
  oracle::Trial trial() const { return {input, expectation, before}; }

  /// Whether an operation fails on a request that has no edit, so that there is no baseline which behaves.
  bool lacks_baseline() const { return !operation.empty() && baseline_reply.ending == target::Ending::unsent; }
};

/// An entry of jostle.accepted.json.
struct Acceptance {
  std::string id;
  std::string command;  ///< As in Report.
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

/// Replies of one kind and wording.
struct ReplyGroup {
  std::string kind;  ///< "accepted", "rejected", "crashed" or "hung".
  /// How the run ended and the line that names the error, with "..." where the replies differ: "exit 1: no member ...".
  std::string text;
  std::uint64_t count = 0;
  std::string family;  ///< Of the first case that got such a reply,
  Change example;      ///< and its first edit.
};

/// Of the single mutations that the options allow. For a large fixture, `possible` is an estimate until all are tried.
struct MutationCount {
  std::uint64_t tried = 0;
  std::uint64_t possible = 0;
};

/// Lines or edges of the program's code.
struct CoverageCount {
  std::uint64_t reached = 0;
  std::uint64_t by_fixture = 0;  ///< By the fixture as it is.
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
  std::vector<ReplyGroup> replies;       ///< The largest group first. Their counts add up to `cases`.
  std::optional<MutationCount> mutations;
  std::optional<CoverageCount> lines;
  std::optional<CoverageCount> edges;  ///< For a program that does not tell its lines.
  bool is_excused = false;   ///< An operation with a problem of its own. Others were tested, so it decides no status.
  std::uint64_t unsent = 0;  ///< The skipped cases that the executor did not send. It is not saved.
};

struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;
};

enum class Status : std::uint8_t { passed, failed, not_tested, interrupted };

/// How far down the scale a run fails. Each level includes those before it.
enum class FailOn : std::uint8_t { everyday, unusual, extreme, hint };

/// As `--fail-on` spells it. Parsing throws Error.
std::string_view name_of(FailOn level);
FailOn parse_fail_on(std::string_view name);

/// Whether a finding that is not accepted fails the run.
bool fails_at(FailOn level, const Finding& finding);

struct Report {
  std::string command;  ///< "probe", "fuzz", "api" or "mcp".
  std::uint64_t seed = 0;
  Shard shard;
  /// A hash of all that decides the cases and their verdicts, which the shards of one run share.
  std::string campaign;
  std::vector<std::string> programs;  ///< Their names, the tested one first.
  std::uint64_t runs = 0;
  Seconds duration{};
  bool interrupted = false;
  FailOn fail_on = FailOn::extreme;

  std::vector<FixtureResult> fixtures;
  std::vector<Finding> findings;  ///< The commonest first, and of those the worst.
  std::vector<Finding> hints;
  std::vector<Finding> accepted;
  std::vector<Finding> flaky;
  std::vector<std::string> notes;  ///< Warnings, and what a bound cut short. Safe to print, and without values.
  std::vector<Acceptance> stale;   ///< What this run could have matched, and did not.

  Status status() const;

  /// Whether its fixtures are the operations of a service.
  bool is_of_service() const { return command == "api" || command == "mcp"; }
};

}  // namespace jostle::finding
