#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/fixture.hpp"
#include "engine/settings.hpp"
#include "engine/source.hpp"

namespace jostle::engine {

class CommentedFixture;
struct Session;

/// What a command has the engine try on one fixture.
struct Plan {
  std::vector<Source*> sources;       ///< They take turns.
  std::string_view activity;          ///< For the progress bar.
  std::uint64_t first_case = 0;       ///< Cases are numbered through all fixtures, for --max-cases and for shards.
  std::uint64_t cases = 0;            ///< At most so many are taken from the sources.
  double time = 1;                    ///< The part of --max-time by which it has to end.
  LearningSource* learner = nullptr;  ///< Besides the sources.
  /// After this part of its cases or its time, it ends as soon as replies are no longer new.
  double least_part = 1;
};

/// Why no further case was tried.
enum class End : std::uint8_t { sources_empty, cases_used, time_over };

/// How the program took a fixture that was tested in full, for those that are run only once.
struct Precedent {
  Baseline baseline;
  target::Reply to_malformed_text;
};

/// The engine, as a command sees it while one fixture is tested.
class FixtureRun {
 public:
  FixtureRun(Session& session, const Fixture& fixture);
  ~FixtureRun();

  const Fixture& fixture() const { return *fixture_; }
  std::size_t number() const;
  const finding::FixtureResult& result() const;
  std::uint64_t runs() const;
  unsigned jobs() const;
  Seconds time_left() const;

  /// The schema's documents that the program did not accept before it accepted the one that is the fixture.
  std::span<const std::string> failed_candidates() const;

  /// Takes the baseline and runs the control. If the programs disagree on the fixture, that is a finding.
  /// `cases` is what may be expected of a case; the same result rules out a program whose result changes by itself.
  /// It comes first, and throws Untestable.
  const Origin& begin(Expectation cases);

  /// In place of begin() and of any cases: runs the fixture as it is, which counts as its one case. Throws Untestable
  /// if the program fails on it, or answers as it does to text that is not JSON.
  void run_once(const Precedent& precedent);

  /// After begin(). It takes one run.
  Precedent make_precedent();

  /// After begin(): the code that the fixture reaches, or null if the program does not show it. From then on, all other
  /// code is new.
  std::shared_ptr<const Coverage> take_coverage();

  /// Runs a variation of the fixture once, to see whether it could serve as a baseline. It waits for at most
  /// `most_time`. If the program fails, `failure` gets the reply.
  std::optional<Baseline> try_baseline(std::string bytes, Seconds most_time, target::Reply& failure);

  /// Returns null unless its baseline gives the same result again. The document must outlive the test.
  const Origin* add_origin(Origin origin);

  /// Calls `work` for the numbers below `count`, on all jobs.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work);

  /// Runs the cases, and turns their failures into findings. Throws Untestable.
  End explore(const Plan& plan);

  void count_skipped(std::uint64_t cases);
  void note(std::string_view text);

  /// A note that is left out for a service, where nobody has written the fixture and both commands run.
  void note_unless_service(std::string_view text);

 private:
  const json::Document& document_to_send();
  bool passes_at_once(const Precedent& precedent);
  bool programs_agree(const Baseline& baseline);

  Session* session_;
  const Fixture* fixture_;
  std::optional<json::Document> minified_;  ///< For a program that cannot take a line break.
  std::unique_ptr<CommentedFixture> commented_;
  std::deque<Origin> origins_;  ///< The fixture's comes first.
};

}  // namespace jostle::engine
