#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "engine/case.hpp"
#include "finding/ledger.hpp"
#include "shrink/budget.hpp"

// Where cases come from. See "Adding a source" in ARCHITECTURE.md.
namespace jostle::engine {

/// What came of a case, as far as the counts of a report go. One that is `repeated` has an earlier case's bytes, and
/// is not sent. One that is `slow` was tried but not waited for, so it has no reply and is counted as skipped.
enum class Answer : std::uint8_t { skipped, repeated, slow, accepted, rejected, crashed, hung };

/// Whether a case fails as the one that is being shrunk does. Each call is a try of the budget.
using CaseFails = std::function<bool(Case)>;

/// Runs a case alone.
using RunCase = std::function<Verdict(const Case&)>;

class BroadSource;

/// Yields cases and their simpler forms, and says what they are. It runs nothing.
/// Threads may call the const functions at once, but never beside the others.
class Source {
 public:
  virtual ~Source() = default;

  /// Nothing when the cases have run out. `position` is about how many cases of all sources come before it.
  virtual std::optional<CaseId> next(std::uint64_t position) = 0;

  /// A source that should have fewer cases than the others lets some of its turns pass.
  virtual bool takes_turn() { return true; }

  /// About how many cases it has left that each try something of their own, unlike random ones.
  virtual std::uint64_t planned_cases_left() const { return 0; }

  /// Writes a case from next() to `out`, whose memory it may reuse, and returns its origin; or null if it cannot be
  /// sent to this program. Every case comes through here, so this is what has to be fast.
  virtual const Origin* render(const CaseId& id, Job job, Trial& out) const = 0;

  /// The same case, or one that has only some of its parts, with its edits.
  virtual Case expand(const CaseId& id) const = 0;

  /// Hears what came of each case, in the order of the cases. This one counts it.
  virtual void record_answer(const CaseId& /*id*/, Answer answer, finding::FixtureResult& result) {
    if (answer == Answer::repeated) return;
    ++(answer == Answer::skipped || answer == Answer::slow ? result.skipped : result.cases);
    if (answer == Answer::accepted) ++result.tally.accepted;
    if (answer == Answer::rejected) ++result.tally.rejected;
    if (answer == Answer::crashed) ++result.tally.crashed;
    if (answer == Answer::hung) ++result.tally.hung;
  }

  /// The simplest form of the case that it finds to fail.
  virtual Case shrink(Case failing, const CaseFails& fails, const shrink::Budget& budget) const = 0;

  /// For a shrunk case of extreme rarity: commoner cases that may have its cause, the commonest first.
  virtual std::vector<CaseId> commoner_forms(const Case& /*extreme*/) const { return {}; }

  /// The case at a part of its size, if it is of an extreme size that can be changed.
  virtual std::optional<Case> resized(const Case& /*large*/, double /*part*/) const { return std::nullopt; }

  virtual Cause cause_of(const Case& failing, const Verdict& verdict) const = 0;

  /// Fills in the family, the place and the changes.
  virtual void describe(const Case& failing, const Verdict& verdict, Finding& finding) const = 0;

  /// The same for a case that need not have failed, as an example in the table of replies.
  virtual void describe_example(const CaseId& id, Finding& example) const { describe(expand(id), {}, example); }

  /// Adds to a confirmed finding what takes further runs to learn.
  virtual void run_for_details(const Case& /*failing*/, const Verdict& /*verdict*/, const RunCase& /*run*/,
                               Finding& /*finding*/) const {}

  /// Whether its cases are made from the fixture, so that a LearningSource can go on from them.
  virtual bool edits_fixture() const { return true; }

  /// Whether all its cases are JSON that every parser reads alike.
  virtual bool gives_only_json() const { return false; }

  virtual const BroadSource* as_broad() const { return nullptr; }
};

/// A source whose cases depend on what came of earlier ones, those of the other sources too. Cases are explored in
/// generations, whose sizes are fixed, and it hears of a generation only when that has ended. So its cases do not
/// depend on the number of jobs. Each shard has its own.
class LearningSource : public Source {
 public:
  /// What it wants to keep of one case until the generation has ended.
  struct Lesson {
    virtual ~Lesson() = default;
  };

  /// How many cases of the other sources it waits for, unless they run out.
  virtual std::uint64_t cases_to_wait_for() const = 0;

  /// Whether its next cases deserve a good part of a generation, and not just a little.
  virtual bool is_promising() const = 0;

  /// Whether the program shows which code a case reaches. Shards agree on it.
  virtual bool has_coverage() const = 0;
  /// For a case of any source.
  virtual Watch watch_of(const CaseId& id) const = 0;
  virtual void record_coverage(finding::FixtureResult& result) const = 0;

  /// Null if the case teaches nothing. `number` counts the fixture's cases.
  virtual std::unique_ptr<Lesson> lesson_in(const CaseId& id, std::uint64_t number, const Trial& trial,
                                            const Verdict& verdict) const = 0;

  /// In the order of the cases.
  virtual void learn(const CaseId& id, Lesson& lesson) = 0;
};

/// A source of few cases, each with edits all over the document. Such a case may hold several causes, and no later
/// case is likely to show them apart, so its failures are taken apart when all cases have run.
class BroadSource : public Source {
 public:
  /// Failures are diagnosed from the lowest number up, and a finding shows the first edit that is found to matter.
  virtual std::uint64_t order_of(const CaseId& id) const = 0;

  /// Whether the failure is likely to have a cause that the ledger lacks.
  virtual bool looks_new(const CaseId& id, const Verdict& verdict, const finding::Ledger& ledger) const = 0;

  const BroadSource* as_broad() const final { return this; }
};

}  // namespace jostle::engine
