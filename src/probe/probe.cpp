#include "probe/probe.hpp"

#include <algorithm>
#include <map>

#include "base/format.hpp"
#include "engine/baseline.hpp"
#include "engine/campaign.hpp"
#include "probe/enrichment.hpp"
#include "probe/spelling_source.hpp"

namespace jostle::probing {
namespace {

constexpr std::uint64_t runs_when_clean = 100;

/// The groups of spellings take turns, so that a bound on the cases leaves none out.
void interleave(std::vector<spell::Recipe>& recipes) {
  std::map<spell::Group, std::size_t> turns;
  std::multimap<std::size_t, spell::Recipe> by_turn;
  for (spell::Recipe& recipe : recipes) {
    const std::size_t turn = turns[recipe.spellings.front()->group]++;
    by_turn.emplace(turn, std::move(recipe));
  }
  recipes.clear();
  for (auto& [turn, recipe] : by_turn) recipes.push_back(std::move(recipe));
}

bool needs_enrichment(const spell::Spelling* spelling) {
  return spelling->group == spell::Group::value || spelling->group >= spell::Group::delivery;
}

std::vector<spell::Recipe> plan_recipes(engine::FixtureRun& test, const Origins& origins, const spell::Scope& scope) {
  spell::Plan plan = spell::make_plan(*origins.plain->document, origins.enriched ? origins.enriched->document : nullptr,
                                      scope, [&](std::size_t count, const auto& work) { test.for_each(count, work); });
  test.count_skipped(plan.too_large);
  if (plan.too_large > 0) test.note("spellings that would pass --max-bytes were skipped");
  if (plan.recipes.empty() && plan.too_large == 0)
    throw engine::Untestable(formatted("none of the chosen spellings changes it{}",
                                       scope.takes_cuts ? "" : "; pauses in delivery need a pipe"));
  // Two runs are kept for looking at the baselines again.
  spell::combine(plan.recipes, runs_when_clean - std::min(test.runs() + 2, runs_when_clean));
  interleave(plan.recipes);
  return std::move(plan.recipes);
}

}  // namespace

finding::Report probe(std::span<const engine::FixtureSource> fixtures, const engine::Settings& settings, bool enrich) {
  const target::Traits traits = target::common_traits(settings.programs);
  spell::Scope scope = spell::make_scope(settings.only, settings.skip);
  scope.seed = settings.seed;
  scope.max_bytes = settings.max_bytes();
  scope.takes_cuts = traits.takes_cuts;
  scope.one_line = traits.one_line;

  std::uint64_t next_case = 0;
  const auto test_fixture = [&](engine::FixtureRun& test) {
    if (settings.max_cases && next_case >= *settings.max_cases)
      throw engine::Untestable("--max-cases was used up before its first case");
    Origins origins{&test.begin({.same_result = true})};
    std::optional<json::Document> enriched;
    if (enrich && std::ranges::any_of(scope.spellings, needs_enrichment))
      origins.enriched = add_enriched_origin(test, *origins.plain, enriched);

    SpellingSource spellings(test.fixture(), origins, scope, plan_recipes(test, origins, scope));
    const engine::Plan plan{{&spellings}, "trying spellings", next_case, spellings.size()};
    next_case += plan.cases;
    if (settings.max_cases && next_case > *settings.max_cases) test.note("--max-cases left spellings untried");
    if (test.explore(plan) == engine::End::time_over) test.note("--max-time left spellings untried");
  };
  return engine::run({"probe", enrich ? "" : "--no-enrich", test_fixture}, fixtures, settings);
}

}  // namespace jostle::probing
