#include "fuzz/fuzz.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "base/format.hpp"
#include "engine/campaign.hpp"
#include "engine/untestable.hpp"
#include "fuzz/generated_source.hpp"
#include "fuzz/learned_source.hpp"
#include "fuzz/mutation_source.hpp"
#include "fuzz/preflight.hpp"
#include "fuzz/schema_source.hpp"
#include "learn/words/words.hpp"
#include "schema/make/documents.hpp"

namespace jostle::fuzzing {
namespace {

constexpr std::uint64_t largest_fixture_to_learn_from = 256U << 10;

struct SourceRow {
  bool (*is_wanted)(const Scope& scope);
  std::unique_ptr<engine::Source> (*make)(const SourceInput& input);
};

/// The sources that are wanted take turns, in this order.
constexpr auto source_rows = std::to_array<SourceRow>({
    {[](const Scope& scope) { return scope.schema != nullptr; }, schema_edit_source},
    {[](const Scope& scope) { return scope.has_fixtures && !scope.mutagens.empty(); }, mutation_source},
    {[](const Scope& scope) { return !scope.documents.empty() || scope.makes_fixture; }, schema_document_source},
    {[](const Scope& scope) { return scope.generate.has_value(); }, generated_source},
});

/// Fixtures share the cases and the time evenly.
engine::Plan share_of(const engine::Settings& settings, std::uint64_t fixture, std::uint64_t fixtures) {
  engine::Plan plan{.activity = "trying cases",
                    .cases = std::numeric_limits<std::uint64_t>::max(),
                    .time = static_cast<double>(fixture + 1) / static_cast<double>(fixtures)};
  if (settings.max_time && !settings.max_cases) return plan;
  const std::uint64_t total = settings.max_cases.value_or(std::max(default_cases, fixtures));
  const std::uint64_t each = total / fixtures;
  const std::uint64_t left_over = total % fixtures;
  plan.first_case = (each * fixture) + std::min(fixture, left_over);
  plan.cases = each + (fixture < left_over ? 1 : 0);
  return plan;
}

/// What learning needs for all fixtures.
struct Learning {
  bool is_on = false;
  std::optional<learn::Words> words;
  std::string corpus_folder;
  std::vector<std::string> fixtures;  ///< Their names.
  std::optional<Corpus> corpus;       ///< Of the one that is being tested.
};

/// `--only` asks for those mutagens, and so for no words and repairs, unless `--words` is given too.
Learning prepare_learning(const FuzzSettings& fuzzing, const engine::Settings& settings, const Scope& scope,
                          std::span<const engine::FixtureSource> fixtures) {
  Learning learning{.is_on = fuzzing.learn && scope.has_fixtures && !scope.mutagens.empty(),
                    .corpus_folder = fuzzing.corpus};
  for (const engine::FixtureSource& fixture : fixtures) learning.fixtures.push_back(fixture.name);
  const target::Spec& spec = settings.setup.target;
  if (learning.is_on && (settings.only.empty() || !fuzzing.words.empty()))
    learning.words.emplace(learn::WordSources{target::command_of(spec), spec.cwd, fuzzing.words});
  return learning;
}

std::unique_ptr<engine::LearningSource> make_learner(engine::FixtureRun& test, const SourceInput& input,
                                                     Learning& learning, bool is_shard) {
  if (!learning.is_on) return nullptr;
  if (input.origin->document->source().size() > largest_fixture_to_learn_from) {
    test.note(formatted("nothing is learned for a fixture of more than {}", size_text(largest_fixture_to_learn_from)));
    return nullptr;
  }
  if (!learning.corpus_folder.empty())
    learning.corpus.emplace(learning.corpus_folder, learning.fixtures, test.number());
  LearnedCases cases =
      learned_source(input, {learning.words ? &*learning.words : nullptr, learning.corpus ? &*learning.corpus : nullptr,
                             test.take_coverage(), is_shard});
  if (cases.left_out > 0) {
    test.note(formatted("--corpus: left out {} with a change at a spared place, or with another host, path or command",
                        counted(cases.left_out, "document")));
  }
  return std::move(cases.source);
}

void test_fixture(engine::FixtureRun& test, const engine::Settings& settings, const Scope& scope, Learning& learning,
                  engine::Plan plan) {
  if (plan.cases == 0)
    throw engine::Untestable("there are more fixtures than cases; raise --max-cases to try them all");
  const engine::Origin& origin = test.begin({.same_result = scope.ignores_unknown,
                                             .valid_output = true,
                                             .valid_is_accepted = scope.accepts_valid,
                                             .invalid_is_refused = scope.rejects_invalid});
  const SourceInput input{&test.fixture(),         &origin, &scope, Random(settings.seed, test.number()), test.jobs(),
                          test.failed_candidates()};
  expect_kept_values(scope, *input.origin);
  std::vector<std::unique_ptr<engine::Source>> sources;
  for (const SourceRow& row : source_rows) {
    if (row.is_wanted(scope)) plan.sources.push_back(sources.emplace_back(row.make(input)).get());
  }
  const auto learner = make_learner(test, input, learning, settings.shard.count > 1);
  plan.learner = learner.get();
  if (test.explore(plan) == engine::End::sources_empty && test.result().cases == 0 && settings.shard.count == 1)
    throw engine::Untestable("none of the chosen mutagens applies at the chosen places");
  if (std::ranges::any_of(sources, [](const auto& source) { return source->planned_cases_left() > 0; }))
    test.note(
        "not every member, boundary and rule of the schema was tried; raise --max-cases or --max-time for the rest");
}

/// Whole documents would change the places that --at and --except spare. Where the schema gives none of a kind, the
/// edits of a fixture may still do, unless a rule asks for them. Returns a note, or nothing.
std::string add_schema_documents(Scope& scope, std::uint64_t seed) {
  if (scope.schema == nullptr || !scope.at.empty() || !scope.except.empty()) return "";
  using enum schema::Conformity;
  try {
    for (const schema::Conformity conformity : {valid, invalid})
      scope.documents.push_back(
          std::make_shared<schema::Documents>(*scope.schema, schema::DocumentOptions{conformity, seed}));
  } catch (const Error& error) {
    if (scope.documents.empty()) return formatted("only the fixture's edits come from the schema: {}", error.what());
    if (scope.rejects_invalid) fail("no case tests --must-reject invalid: {}", error.what());
  }
  return "";
}

bool is_nearly_all_rejected(const finding::Tally& tally) {
  constexpr std::uint64_t fewest_cases = 20;
  constexpr std::uint64_t least_percent = 95;
  return tally.total() >= fewest_cases && tally.rejected * 100 >= tally.total() * least_percent;
}

void add_skip_notes(finding::Report& report, const target::Spec& spec, const finding::Tally& tally) {
  std::uint64_t skipped = 0;
  std::uint64_t unsent = 0;
  for (const finding::FixtureResult& fixture : report.fixtures) {
    skipped += fixture.skipped;
    unsent += fixture.unsent;
  }
  if (unsent > 0 && !spec.call.empty()) {
    report.notes.emplace_back(spec.pass == target::Pass::value
                                  ? "cases that do not parse were skipped, because the function is given parsed values"
                                  : "cases that are not UTF-8 were skipped, because the function is given text");
    skipped -= unsent;
  }
  if (skipped > 0 && tally.hung == 0 && spec.script) {
    report.notes.emplace_back("cases that could name what jostle has not made, or are too large, were skipped");
  } else if (skipped > 0) {
    report.notes.emplace_back(
        tally.hung > 0 ? "cases like those that hung were skipped"
                       : "cases that are too large or too slow, or that the program cannot be sent, were skipped");
  }
}

void add_notes(finding::Report& report, const engine::Settings& settings) {
  finding::Tally tally;
  for (const finding::FixtureResult& fixture : report.fixtures) tally += fixture.tally;
  if (is_nearly_all_rejected(tally)) {
    report.notes.emplace_back(
        "nearly every case was rejected, so little beyond the program's checks was tested; --at and --only aim the "
        "cases at what it accepts");
  }
  const auto is_not_rejected = [](const finding::Finding& finding) {
    return finding.verdict.outcome == oracle::Outcome::not_rejected;
  };
  if (tally.rejected == 0 && std::ranges::any_of(report.findings, is_not_rejected)) {
    report.notes.emplace_back(
        settings.setup.crashes.reject_on.empty()
            ? "nothing was rejected; if the program refuses in words, name them with --reject-on TEXT"
            : "nothing was rejected, and no reply to a case held the text of --reject-on");
  }
  const auto may_be_refusal = [&](const finding::Finding& finding) {
    const oracle::Verdict& verdict = finding.verdict;
    return !verdict.replies.empty() && verdict.replies.front().ending == target::Ending::raised &&
           verdict.outcome == oracle::Outcome::crashed && (tally.rejected == 0 || !verdict.rarity_reason.empty());
  };
  if (!settings.setup.target.call.empty() && std::ranges::any_of(report.findings, may_be_refusal)) {
    report.notes.emplace_back(
        "if the function refuses input with one of these exceptions, name its class with --reject-on, or in a test "
        "with `rejects`");
  }
  add_skip_notes(report, settings.setup.target, tally);
}

}  // namespace

finding::Report fuzz(std::span<const engine::FixtureSource> fixtures, const engine::Settings& settings,
                     const FuzzSettings& fuzzing) {
  Scope scope = make_scope(fuzzing, settings, target::common_traits(settings.programs).one_line);
  scope.makes_fixture = fixtures.empty() && settings.setup.schemas.input;
  scope.has_fixtures = !fixtures.empty() || scope.makes_fixture;
  if (!scope.has_fixtures && !fuzzing.generate) fail("there is no fixture, and nothing to generate");
  if (!scope.makes_fixture) expect_cases_for(scope, fixtures);

  // A parser that fails on a generated document has a bug, so without a schema the baseline is one that any parser
  // reads.
  const std::array made{scope.makes_fixture
                            ? engine::fixture_from_schema(settings.setup.schemas.input)
                            : engine::fixture_from_text(std::string(finding::generated_fixture), R"({"a":[1,"b"]})")};
  if (fixtures.empty()) fixtures = made;
  const std::string schema_note = add_schema_documents(scope, settings.seed);
  const std::string particulars =
      formatted("{}\n{}\n{}\n{} {}{} {}{}", shell_line(fuzzing.at), shell_line(fuzzing.except),
                shell_line(fuzzing.must_reject), fuzzing.ignores_unknown, fuzzing.generate.value_or(0),
                shell_line(fuzzing.keeps), fuzzing.learn, shell_line(fuzzing.must_accept));
  Learning learning = prepare_learning(fuzzing, settings, scope, fixtures);
  const auto test = [&](engine::FixtureRun& one) {
    if (scope.makes_fixture)
      expect_cases_for(scope, std::array{engine::fixture_from_text(std::string(finding::generated_fixture),
                                                                   std::string(one.fixture().text()))});
    engine::Plan plan = share_of(settings, one.number(), fixtures.size());
    plan.least_part = fuzzing.least_part;
    test_fixture(one, settings, scope, learning, std::move(plan));
  };
  finding::Report report = engine::run({"fuzz", particulars, test}, fixtures, settings);
  if (!schema_note.empty()) report.notes.push_back(schema_note);
  add_notes(report, settings);
  return report;
}

}  // namespace jostle::fuzzing
