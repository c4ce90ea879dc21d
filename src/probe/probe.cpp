#include "probe/probe.hpp"

#include <algorithm>
#include <map>

#include "base/format.hpp"
#include "engine/baseline.hpp"
#include "engine/campaign.hpp"
#include "probe/enrichment.hpp"
#include "probe/sample.hpp"
#include "probe/spelling_source.hpp"

namespace jostle::probing {
namespace {

constexpr std::uint64_t runs_when_clean = 100;
constexpr std::string_view too_large_note = "spellings that would pass --max-bytes were skipped";

/// The groups of spellings take turns, so that a bound on the cases leaves none out.
void interleave(std::vector<spell::Recipe>& recipes) {
  std::map<spell::Group, std::size_t> turns;
  std::multimap<std::size_t, spell::Recipe> by_turn;
  for (spell::Recipe& recipe : recipes) {
    // All of a group may share runs with others.
    std::size_t turn = recipes.size();
    for (const spell::Spelling* spelling : recipe.spellings) turn = std::min(turn, turns[spelling->group]++);
    by_turn.emplace(turn, std::move(recipe));
  }
  recipes.clear();
  for (auto& [turn, recipe] : by_turn) recipes.push_back(std::move(recipe));
}

std::vector<spell::Recipe> plan_recipes(engine::FixtureRun& test, const json::Document& fixture,
                                        const std::optional<spell::Excerpt>& excerpt,
                                        std::span<const spell::Enriched> enriched, const spell::Scope& scope) {
  spell::Plan plan = spell::make_plan(fixture, excerpt ? &excerpt->document : nullptr, enriched, scope,
                                      [&](std::size_t count, const auto& work) { test.for_each(count, work); });
  test.count_skipped(plan.too_large);
  if (plan.too_large > 0) test.note(too_large_note);
  if (plan.recipes.empty() && plan.too_large == 0)
    throw engine::Untestable(formatted("none of the chosen spellings changes it{}",
                                       scope.takes_cuts ? "" : "; pauses in delivery need a pipe"));
  // A run is kept for looking at each baseline again.
  const std::uint64_t other_runs = test.runs() + 1 + enriched.size();
  spell::combine(plan.recipes, runs_when_clean - std::min(other_runs, runs_when_clean));
  interleave(plan.recipes);
  return std::move(plan.recipes);
}

void note_limits_of_call(engine::FixtureRun& test, const engine::Settings& settings, const target::Reply& to_fixture) {
  const target::Spec& spec = settings.setup.target;
  if (spec.pass == target::Pass::value) {
    test.note(
        "the function was given values, in which little of a spelling is left but the order of members; give it text "
        "to try the rest");
  }
  if (!spec.call.empty() && to_fixture.output == "null") {
    test.note(
        "the function returns nothing, so there was no result to compare, and only whether it takes each spelling "
        "was tested");
  }
}

/// Takes the fixtures in turn, and numbers the cases through all of them.
class Prober {
 public:
  Prober(std::span<const engine::FixtureSource> fixtures, const engine::Settings& settings, const spell::Scope& scope,
         bool enrich)
      : settings_(&settings), scope_(&scope), enrich_(enrich), sample_(fixtures) {}

  void test(engine::FixtureRun& test) {
    if (settings_->max_cases && next_case_ >= *settings_->max_cases)
      throw engine::Untestable("--max-cases was used up before its first case");
    if (!precedent_ || !sample_.leaves_out(test.number(), test.fixture().document())) {
      try_spellings(test);
    } else if (next_case_++ % settings_->shard.count == settings_->shard.index - 1) {
      test.run_once(*precedent_);
    }
  }

  const Sample& sample() const { return sample_; }

 private:
  void try_spellings(engine::FixtureRun& test) {
    const engine::Origin& plain = test.begin({.same_result = true});
    if (const std::size_t failed = test.failed_candidates().size(); failed > 0) {
      test.note(
          formatted("the program refused or failed on {} of the schema; `jostle fuzz --must-accept valid` says why",
                    counted(failed, "valid document")));
    }
    note_limits_of_call(test, *settings_, plain.baseline.reply);
    Origins origins{{spell::Base::fixture, &plain}};
    if (sample_.may_leave_out() && !precedent_) precedent_ = test.make_precedent();
    const std::optional<spell::Excerpt> excerpt = spell::excerpt_of(*plain.document);
    std::vector<spell::Enriched> enriched;
    if (enrich_) enriched = add_enriched_origins(test, excerpt, *scope_, settings_->setup.schemas.input.get(), origins);

    SpellingSource spellings(test.fixture(), origins, *scope_,
                             plan_recipes(test, *plain.document, excerpt, enriched, *scope_));
    const engine::Plan plan{{&spellings}, "trying spellings", next_case_, spellings.size()};
    next_case_ += plan.cases;
    if (settings_->max_cases && next_case_ > *settings_->max_cases) test.note("--max-cases left spellings untried");
    if (test.explore(plan) == engine::End::time_over) test.note("--max-time left spellings untried");
    if (spellings.has_passed_limit()) test.note(too_large_note);
    // All shards must choose alike, also those that had none of its cases.
    const bool was_tested = (settings_->shard.count > 1 ? plan.cases : test.result().cases) > 0;
    if (was_tested) sample_.add_probed(test.fixture().document());
  }

  const engine::Settings* settings_;
  const spell::Scope* scope_;
  bool enrich_;
  Sample sample_;
  std::uint64_t next_case_ = 0;
  std::optional<engine::Precedent> precedent_;
};

}  // namespace

finding::Report probe(std::span<const engine::FixtureSource> fixtures, const engine::Settings& settings, bool enrich) {
  const target::Traits traits = target::common_traits(settings.programs);
  spell::Scope scope = spell::make_scope(settings.only, settings.skip);
  scope.seed = settings.seed;
  scope.max_bytes = settings.max_bytes();
  scope.takes_cuts = traits.takes_cuts;
  scope.one_line = traits.one_line;

  std::vector<engine::FixtureSource> made;
  if (fixtures.empty() && settings.setup.schemas.input) {
    made.push_back(engine::fixture_from_schema(settings.setup.schemas.input));
    fixtures = made;
  }
  Prober prober(fixtures, settings, scope, enrich);
  const auto test_fixture = [&](engine::FixtureRun& test) { prober.test(test); };
  finding::Report report = engine::run({"probe", enrich ? "" : "--no-enrich", test_fixture}, fixtures, settings);
  if (std::optional<std::string> note = prober.sample().note()) report.notes.push_back(std::move(*note));
  return report;
}

}  // namespace jostle::probing
