#include "spell/plan.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "base/hash.hpp"
#include "base/words.hpp"
#include "spell/site.hpp"

namespace jostle::spell {
namespace {

bool has_group(const Selection& spellings, Group group) {
  return std::ranges::any_of(spellings, [group](const Spelling* spelling) { return spelling->group == group; });
}

json::EditSource source_of(const Selection& spellings, const json::Document& document, const Scope& scope) {
  return [&](const json::EditSink& out) {
    const json::EditSink within_scope = [&](json::Edit&& edit) {
      const auto* splice = std::get_if<json::Splice>(&edit);
      if (scope.one_line && splice != nullptr && splice->text.find('\n') != std::string::npos) return;
      const auto& skipped = scope.skipped_families;
      if (skipped.none() || !skipped.test(static_cast<std::size_t>(site_of(document, edit).family)))
        out(std::move(edit));
    };
    const bool is_narrow = scope.skipped_families.any() || scope.one_line;
    for (const Spelling* spelling : spellings)
      spelling->make(document, scope.seed, is_narrow && spelling->group == Group::serializer ? within_scope : out);
  };
}

bool is_tried_with(const Spelling& spelling, const ExtraRow& row, const Scope& scope) {
  if (spelling.group == Group::boundary) return row.suits_framing;
  if (spelling.group == Group::delivery) return row.suits_framing && scope.takes_cuts;
  // The serializers stand in for the spellings of strings, as under `--only everyday`.
  if (spelling.group == Group::serializer) return row.suits_framing && !has_group(scope.spellings, Group::value);
  return std::ranges::count(split(row.spellings, ","), spelling.name) > 0;
}

bool is_tried_on(const Spelling& spelling, const Enriched& richer, const Scope& scope) {
  if (richer.is_doubtful && (spelling.group == Group::boundary || spelling.group == Group::delivery)) return false;
  return std::ranges::any_of(richer.extras, [&](const ExtraRow* row) { return is_tried_with(spelling, *row, scope); });
}

/// Boundaries cost many runs, so they are tried once, on the document with more to put across them.
bool is_left_to(const Spelling& spelling, const Enriched& richer, const Scope& scope) {
  return spelling.group == Group::boundary && is_tried_on(spelling, richer, scope) &&
         !(richer.is_excerpt() && spelling.needs_whole_fixture);
}

std::vector<Recipe> candidates_in(const Scope& scope, std::span<const Enriched> enriched) {
  std::vector<Recipe> recipes;
  for (const Spelling* spelling : scope.spellings) {
    if (spelling->group == Group::delivery && !scope.takes_cuts) continue;
    if (std::ranges::none_of(enriched, [&](const Enriched& richer) { return is_left_to(*spelling, richer, scope); }))
      recipes.push_back({{spelling}});
  }
  for (const Enriched& richer : enriched) {
    for (const Spelling* spelling : scope.spellings) {
      if (is_tried_on(*spelling, richer, scope)) recipes.push_back({{spelling}, richer.base});
    }
  }
  return recipes;
}

/// Tells inputs apart without keeping them.
struct Digest {
  std::uint64_t hash;
  std::size_t size;
  std::vector<std::uint32_t> cuts;

  auto operator<=>(const Digest&) const = default;
};

/// Nothing if the spellings change nothing, or give what the program cannot be sent.
std::optional<Digest> digest_of(const json::Input& input, const json::Document& document, const Scope& scope) {
  if (scope.one_line && input.bytes.find_first_of("\r\n") != std::string::npos) return std::nullopt;
  if (input.cuts.empty() && input.bytes == document.source()) return std::nullopt;
  return Digest{hash(input.bytes), input.bytes.size(), input.cuts};
}

/// Digests for those recipes of the fixture that give other bytes than any other even in its excerpt, and seem far
/// below the limit. Their sizes allow for twice the growth that the excerpt has.
std::vector<std::optional<Digest>> estimated_digests(std::span<const Recipe> recipes, const json::Document& fixture,
                                                     const json::Document& excerpt, const Scope& scope,
                                                     const ForEach& for_each) {
  std::vector<std::optional<Digest>> seen(recipes.size());
  for_each(recipes.size(), [&](std::size_t index) {
    if (recipes[index].base == Base::fixture)
      seen[index] = digest_of(respell(recipes[index].spellings, excerpt, scope), excerpt, scope);
  });
  const std::uint64_t whole = fixture.source().size();
  const std::uint64_t part = excerpt.source().size();
  std::vector<std::optional<Digest>> estimates = seen;
  for (std::optional<Digest>& digest : estimates) {
    if (!digest) continue;
    const bool is_unique = std::ranges::count(seen, digest) == 1;
    digest->size = whole + (2 * (std::max<std::uint64_t>(digest->size, part) - part) * ((whole / part) + 1));
    if (!is_unique || digest->size > scope.max_bytes / 2) digest.reset();
  }
  return estimates;
}

/// Adds the recipe if its bytes are new and not too many, and returns whether it did.
bool add_if_new(Plan& plan, std::set<Digest>& seen, Recipe recipe, const std::optional<Digest>& digest,
                const json::Document& document, const Scope& scope) {
  if (!digest || !seen.insert(*digest).second) return false;
  if (digest->size > scope.max_bytes) {
    ++plan.too_large;
    return false;
  }
  recipe.growth = digest->size - std::min(digest->size, document.source().size());
  recipe.room = scope.max_bytes - digest->size;
  plan.recipes.push_back(std::move(recipe));
  return true;
}

/// Moves spellings of the guest group, from the last, into runs that have one of the host groups and none of theirs.
void lodge(std::vector<Recipe>& recipes, Group guest, std::initializer_list<Group> hosts, std::size_t most) {
  for (std::size_t index = recipes.size(); index-- > 0 && recipes.size() > most;) {
    const Recipe& recipe = recipes[index];
    if (recipe.spellings.size() != 1 || recipe.spellings.front()->group != guest) continue;
    const auto host = std::find_if(recipes.rbegin(), recipes.rend(), [&](const Recipe& other) {
      return other.base == recipe.base && other.room >= recipe.growth && !has_group(other.spellings, guest) &&
             std::ranges::count(hosts, other.spellings.back()->group) != 0;
    });
    if (host == recipes.rend()) continue;
    host->spellings.push_back(recipe.spellings.front());
    host->room -= recipe.growth;
    recipes.erase(recipes.begin() + static_cast<std::ptrdiff_t>(index));
  }
}

/// Leaves out deliveries of the fixture that are also tried on its richer values.
void drop_plain_deliveries(std::vector<Recipe>& recipes, std::size_t most) {
  for (std::size_t index = recipes.size(); index-- > 0 && recipes.size() > most;) {
    const Recipe& recipe = recipes[index];
    if (recipe.base != Base::fixture || recipe.spellings.front()->group != Group::delivery) continue;
    if (std::ranges::count(recipes, recipe.spellings, &Recipe::spellings) > 1)
      recipes.erase(recipes.begin() + static_cast<std::ptrdiff_t>(index));
  }
}

}  // namespace

Scope make_scope(std::span<const std::string> only, std::span<const std::string> skip) {
  Scope scope{.spellings = select(only, skip)};
  if (skip.empty()) return scope;
  scope.skipped_families.set();
  for (const Spelling* spelling : select({}, skip)) {
    if (const auto family = spelling->family()) scope.skipped_families.reset(static_cast<std::size_t>(*family));
  }
  return scope;
}

std::vector<const ExtraRow*> extras_for(const Scope& scope) {
  std::vector<const ExtraRow*> rows;
  for (const ExtraRow& row : extra_rows()) {
    if (std::ranges::any_of(scope.spellings, [&](const Spelling* one) { return is_tried_with(*one, row, scope); }))
      rows.push_back(&row);
  }
  return rows;
}

json::Edits edits_of(const Selection& spellings, const json::Document& document, const Scope& scope) {
  return json::collect(source_of(spellings, document, scope));
}

json::Input respell(const Selection& spellings, const json::Document& document, const Scope& scope) {
  return json::render_from(document, source_of(spellings, document, scope));
}

Plan make_plan(const json::Document& fixture, const json::Document* excerpt, std::span<const Enriched> enriched,
               const Scope& scope, const ForEach& for_each) {
  const std::vector<Recipe> candidates = candidates_in(scope, enriched);
  std::vector<std::optional<Digest>> digests(candidates.size());
  if (excerpt != nullptr) digests = estimated_digests(candidates, fixture, *excerpt, scope, for_each);
  const auto document_of = [&](const Recipe& recipe) -> const json::Document& {
    const auto richer = std::ranges::find(enriched, recipe.base, &Enriched::base);
    return richer != enriched.end() ? richer->document : fixture;
  };
  for_each(candidates.size(), [&](std::size_t index) {
    if (digests[index]) return;
    const json::Document& document = document_of(candidates[index]);
    digests[index] = digest_of(respell(candidates[index].spellings, document, scope), document, scope);
  });
  Plan plan;
  std::set<Digest> seen;
  for (std::size_t index = 0; index < candidates.size(); ++index)
    add_if_new(plan, seen, candidates[index], digests[index], document_of(candidates[index]), scope);
  return plan;
}

Plan respell_each(const json::Document& document, const Scope& scope,
                  const std::function<void(const Spelling&, const json::Input&)>& take) {
  Plan plan;
  std::set<Digest> seen;
  for (const Recipe& recipe : candidates_in(scope, {})) {
    const json::Input input = respell(recipe.spellings, document, scope);
    if (add_if_new(plan, seen, recipe, digest_of(input, document, scope), document, scope))
      take(*recipe.spellings.front(), input);
  }
  return plan;
}

void combine(std::vector<Recipe>& recipes, std::size_t most) {
  lodge(recipes, Group::key, {Group::number}, 0);
  lodge(recipes, Group::value, {Group::number}, 0);
  // These can hide each other's faults, as when an escape sends a program down a slower and better path.
  lodge(recipes, Group::whitespace, {Group::number, Group::value, Group::key}, most);
  lodge(recipes, Group::order, {Group::number, Group::value, Group::key, Group::whitespace}, most);
  lodge(recipes, Group::padding, {Group::number, Group::value, Group::key, Group::whitespace, Group::order}, most);
  drop_plain_deliveries(recipes, most);
}

}  // namespace jostle::spell
