// The public Mutagen and its combinators.
#include <algorithm>

#include "base/format.hpp"
#include "mutate/catalogue.hpp"
#include "mutate/recipe.hpp"
#include "mutate/stack.hpp"

namespace jostle {
namespace {

using detail::Recipe;
using mutate::Part;

/// The recipe with each of its parts changed, those in chains too.
Recipe with_each_part(Recipe recipe, const std::function<void(Part&)>& change) {
  for (std::vector<Recipe*> pending = {&recipe}; !pending.empty();) {
    Recipe* const next = pending.back();
    pending.pop_back();
    std::ranges::for_each(next->parts, change);
    for (std::vector<Recipe>& chain : next->chains) {
      for (Recipe& step : chain) pending.push_back(&step);
    }
  }
  return recipe;
}

std::vector<const mutate::Mutagen*> named(std::string_view names) { return mutate::select({}, {}, std::string(names)); }

void require_valid(const Recipe& recipe) {
  with_each_part(recipe, [](const Part& part) {
    for (const mutate::Mutagen* mutagen : part.built_in) {
      if (mutagen->validity() == mutate::Validity::valid) continue;
      fail("{} is {}, so it can only be the last step of a chain", mutagen->name, mutagen->set);
    }
  });
}

}  // namespace

Mutagen::Mutagen(Recipe recipe) : recipe_(std::make_shared<const Recipe>(std::move(recipe))) {}

Mutagen::Mutagen(std::string_view names) : Mutagen(Recipe{.parts = {{.built_in = named(names)}}}) {}

Mutagen::Mutagen(std::function<std::vector<std::string>(const Element&)> replacements)
    : Mutagen(Recipe{.parts = {{.replacements = std::move(replacements)}}}) {
  if (!recipe_->parts[0].replacements) fail("the function of a mutagen is empty");
}

Mutagen Mutagen::without(std::string_view names) const {
  const std::string unwanted(names);
  const auto kept = mutate::select({}, {&unwanted, 1}, mutate::every_set());
  return Mutagen(with_each_part(*recipe_, [&](Part& part) {
    std::erase_if(part.built_in, [&](const mutate::Mutagen* row) { return std::ranges::count(kept, row) == 0; });
  }));
}

Mutagen Mutagen::at(std::string_view pattern) const {
  return Mutagen(with_each_part(*recipe_, [&](Part& part) { part.at.emplace_back(pattern); }));
}

Mutagen Mutagen::except(std::string_view pattern) const {
  return Mutagen(with_each_part(*recipe_, [&](Part& part) { part.except.emplace_back(pattern); }));
}

Mutagen Mutagen::where(std::function<bool(const Element&)> predicate) const {
  if (!predicate) fail("the predicate of a mutagen is empty");
  return Mutagen(with_each_part(*recipe_, [&](Part& part) { part.predicates.push_back(predicate); }));
}

Mutagen Mutagen::with_probability(double probability) const {
  const bool in_range = probability >= 0 && probability <= 1;
  if (!in_range) fail("a probability must be from 0 to 1, not {}", probability);
  return Mutagen(with_each_part(*recipe_, [&](Part& part) { part.probability *= probability; }));
}

Mutagen Mutagen::then(const Mutagen& next) const {
  require_valid(*recipe_);
  return Mutagen(Recipe{.chains = {{*recipe_, *next.recipe_}}});
}

Mutagen Mutagen::repeated(std::size_t times) const {
  if (times == 0 || times > mutate::most_stacked)
    fail("a mutagen is repeated 1 to {} times, not {}", mutate::most_stacked, times);
  if (times == 1) return *this;
  require_valid(*recipe_);
  return Mutagen(Recipe{.chains = {std::vector<Recipe>(times, *recipe_)}});
}

Mutagen Mutagen::operator+(const Mutagen& other) const {
  Recipe both = *recipe_;
  both.parts.insert(both.parts.end(), other.recipe_->parts.begin(), other.recipe_->parts.end());
  both.chains.insert(both.chains.end(), other.recipe_->chains.begin(), other.recipe_->chains.end());
  return Mutagen(std::move(both));
}

}  // namespace jostle
