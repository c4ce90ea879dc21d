#include "check/probe.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>

#include "base/format.hpp"
#include "base/words.hpp"
#include "check/enrichment.hpp"
#include "check/triage.hpp"

namespace jostle::check {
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

bool is_among(const std::vector<Verdict>& failures, const Verdict& failure) {
  return std::ranges::any_of(failures, [&](const Verdict& other) { return other.same_failure(failure); });
}

/// One fixture's probe, from its baseline to the spellings that fail when they run alone.
class Probe {
 public:
  Probe(Campaign& campaign, const Fixture& fixture, const spell::Scope& scope)
      : campaign_(&campaign),
        examiner_(&campaign.examiner()),
        fixture_(&fixture),
        scope_(&scope),
        footing_(campaign.begin(fixture, true)),
        plain_(*examiner_, footing_.document(), std::move(footing_.baseline),
               {.same_result = true, .agreement = footing_.agreement}) {}

  void enrich() {
    const auto wants_it = [](const spell::Spelling* spelling) {
      return spelling->group == spell::Group::value || spelling->group >= spell::Group::delivery;
    };
    if (std::ranges::none_of(scope_->spellings, wants_it)) return;
    enriched_ = enrich_for(*campaign_, plain_);
    if (!enriched_) return;
    rich_.emplace(*examiner_, enriched_->enriched.document, std::move(enriched_->baseline), plain_.expectation(),
                  enriched_->enriched.additions, &plain_);
  }

  /// `next_case` numbers the cases through all fixtures.
  void run(std::uint64_t& next_case) {
    plan(next_case);
    std::vector<Suspect> suspects = all_suspects();
    trace_deaths(suspects);
    const auto in_catalogue = [](const Suspect& suspect) {
      return std::pair(suspect.spellings.size(), !suspect.subject->additions().empty());
    };
    std::ranges::stable_sort(suspects, {}, [&](const Suspect& suspect) {
      return std::pair(in_catalogue(suspect), suspect.spellings.front());
    });
    campaign_->expect("tracing failures", 60 + (3 * suspects.size()), 1);
    Triage(*campaign_, *fixture_, *scope_).run(suspects);
  }

 private:
  Subject& subject_of(const spell::Recipe& recipe) { return recipe.enriched && rich_ ? *rich_ : plain_; }

  void plan(std::uint64_t& next_case) {
    const auto in_parallel = [this](std::size_t count, const std::function<void(std::size_t)>& work) {
      examiner_->runner().in_parallel(0, count, [&](std::uint64_t index, Slot) {
        work(index);
        return true;
      });
    };
    spell::Plan plan = spell::make_plan(plain_.document(), rich_ ? &rich_->document() : nullptr, *scope_, in_parallel);
    too_large_ = plan.too_large;
    if (plan.too_large > 0) campaign_->note("spellings that would pass --max-bytes were skipped");
    if (plan.recipes.empty())
      campaign_->note(formatted("{}: none of the chosen spellings changes it{}", visible(campaign_->current().name),
                                scope_->takes_cuts ? "" : "; pauses in delivery need a pipe"));
    // Two runs are kept for looking at the baselines again.
    spell::combine(plan.recipes, runs_when_clean - std::min(campaign_->current_runs() + 2, runs_when_clean));
    interleave(plan.recipes);
    for (spell::Recipe& recipe : plan.recipes) {
      if (campaign_->admits(next_case++)) recipes_.push_back(std::move(recipe));
    }
    const auto most = campaign_->settings().max_cases;
    if (most && next_case > *most) campaign_->note("--max-cases left spellings untried");
  }

  std::vector<std::optional<Verdict>> explore() {
    campaign_->expect("trying spellings", recipes_.size(), 0.9);
    std::vector<std::optional<Verdict>> verdicts(recipes_.size());
    examiner_->runner().in_parallel(0, recipes_.size(), [&](std::uint64_t index, Slot slot) {
      if (campaign_->is_out_of_time()) return false;
      const Subject& subject = subject_of(recipes_[index]);
      const json::Input input = spell::respell(recipes_[index].spellings, subject.document(), *scope_);
      Verdict& verdict =
          verdicts[index].emplace(examiner_->examine(subject.baseline(), input, subject.expectation(), slot));
      // Of a hundred replies, only the end of stderr may be wanted again, for a flaky failure.
      for (target::Reply& reply : verdict.replies) {
        std::string().swap(reply.output);  // Assigning would keep the memory.
        reply.errors = reply.errors.substr(reply.errors.size() - std::min<std::size_t>(reply.errors.size(), 4096));
      }
      return true;
    });
    return verdicts;
  }

  void count(const std::vector<std::optional<Verdict>>& verdicts) {
    FixtureResult& result = campaign_->current();
    result.cases = 0;
    result.skipped = too_large_;
    for (std::size_t index = 0; index < recipes_.size(); ++index) {
      if (!verdicts[index]) {
        campaign_->note("--max-time left spellings untried");
        continue;
      }
      for (const spell::Spelling* spelling : recipes_[index].spellings) {
        ++(verdicts[index]->outcome == Outcome::skipped ? result.skipped : result.cases);
        if (const auto family = spelling->family()) add_once(result.families, spell::name_of(*family));
      }
    }
  }

  void look_for_deaths(const std::vector<std::optional<Verdict>>& verdicts) {
    for (const std::optional<Verdict>& verdict : verdicts) {
      if (verdict) add_death(examiner_->death_before(plain_.baseline(), *verdict));
    }
    for (Slot slot = 0; slot < examiner_->runner().jobs(); ++slot)
      add_death(examiner_->await_death(plain_.baseline(), slot));
  }

  void add_death(std::optional<Verdict> death) {
    if (death && !is_among(deaths_, *death)) deaths_.push_back(std::move(*death));
  }

  /// For a death that no suspect shows, every spelling runs again in a process of its own, which is then watched.
  void trace_deaths(std::vector<Suspect>& suspects) {
    const auto is_shown = [this](const Verdict& death) { return is_among(fatal_, death); };
    if (std::ranges::all_of(deaths_, is_shown)) return;
    const std::size_t known = fatal_.size();
    examiner_->watch_each(plain_.baseline());
    forget();
    std::ranges::move(all_suspects(), std::back_inserter(suspects));
    // A server's log may be cut short when it dies beside other requests, so signatures need not match.
    if (fatal_.size() == known && (known == 0 || !examiner_->runner().traits().is_server))
      campaign_->record_untraced(*std::ranges::find_if_not(deaths_, is_shown));
  }

  /// Explores, and runs each failure again alone. Returns false if one vanished that parallel runs may have caused.
  bool find_suspects(std::vector<Suspect>& suspects) {
    const std::vector<std::optional<Verdict>> verdicts = explore();
    const bool may_die_later = examiner_->runner().traits().is_long_lived() && !examiner_->watches_each();
    if (may_die_later) look_for_deaths(verdicts);
    if (!examiner_->watches_each()) count(verdicts);
    examiner_->check_baseline(plain_.baseline());
    const bool trusts_rich = !rich_ || unless_enrichment_drifts(*campaign_, *rich_, [this] {
      examiner_->check_baseline(rich_->baseline());
    });
    for (std::size_t index = 0; index < recipes_.size(); ++index) {
      const std::optional<Verdict>& verdict = verdicts[index];
      if (recipes_[index].enriched && !trusts_rich) continue;
      if (!verdict || !verdict->failed() || add_suspects(recipes_[index], suspects)) continue;
      if (may_die_later && verdict->is_death) {
        add_death(verdict);
      } else if (examiner_->runner().jobs() > 1) {
        return false;
      } else {
        campaign_->record_flaky(*verdict, 1, 2);
      }
    }
    // What was seen before the program proved flaky has not been seen often enough.
    if (examiner_->is_flaky()) forget();
    return true;
  }

  std::vector<Suspect> all_suspects() {
    std::vector<Suspect> suspects;
    if (find_suspects(suspects)) return suspects;
    // A shared file or port can also make a case pass that should not, so all of them run again.
    campaign_->use_one_job();
    return all_suspects();
  }

  void forget() {
    plain_.forget();
    if (rich_) rich_->forget();
  }

  /// Splits a failing run into its spellings. Returns whether the failure came again.
  bool add_suspects(const spell::Recipe& recipe, std::vector<Suspect>& suspects) {
    Subject& subject = subject_of(recipe);
    const auto add_if_failing = [&](const spell::Selection& spellings) {
      const Verdict& verdict = subject.verdict_of(spell::edits_of(spellings, subject.document(), *scope_));
      if (verdict.failed()) suspects.push_back({&subject, spellings});
      if (verdict.ends_process() && !is_among(fatal_, verdict)) fatal_.push_back(verdict);
      return verdict.failed();
    };
    bool any = false;
    for (const spell::Spelling* spelling : recipe.spellings) any = add_if_failing({spelling}) || any;
    return any || add_if_failing(recipe.spellings);
  }

  Campaign* campaign_;
  Examiner* examiner_;
  const Fixture* fixture_;
  const spell::Scope* scope_;
  Footing footing_;  ///< Its baseline has gone to `plain_`.
  Subject plain_;
  std::optional<Enrichment> enriched_;
  std::optional<Subject> rich_;
  std::vector<spell::Recipe> recipes_;
  std::uint64_t too_large_ = 0;
  std::vector<Verdict> deaths_;  ///< Of a long-lived program, during no case or one that passes alone.
  std::vector<Verdict> fatal_;   ///< How the suspects end their process.
};

}  // namespace

Report probe(std::span<const FixtureSource> fixtures, const Settings& settings, bool enrich) {
  spell::Scope scope = spell::make_scope(settings.only, settings.skip);
  Campaign campaign("probe", settings, enrich ? "" : "--no-enrich");
  scope.seed = settings.seed;
  scope.max_bytes = settings.max_bytes;
  scope.takes_cuts = campaign.examiner().runner().traits().takes_cuts;
  scope.one_line = campaign.examiner().runner().traits().one_line;
  std::uint64_t next_case = 0;
  return campaign.run(fixtures, [&](const Fixture& fixture) {
    if (settings.max_cases && next_case >= *settings.max_cases)
      return campaign.note("--max-cases left fixtures untried");
    Probe one(campaign, fixture, scope);
    if (enrich) one.enrich();
    one.run(next_case);
  });
}

}  // namespace jostle::check
