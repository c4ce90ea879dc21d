#include "service/http/recipe.hpp"

#include <algorithm>

#include "service/http/made_by_actions.hpp"

namespace jostle::service {

Catalogue::Catalogue(const api_description::Description& described)
    : description(described), recipes(described.operations.size()), takers(recipes.size()), about(recipes.size()) {
  shapes.reserve(recipes.size());
  for (std::size_t index = 0; index < recipes.size(); ++index) {
    names.push_back(description.operations[index].name());
    by_path[shapes.emplace_back(shape_of_path(description, index)).segments].push_back(index);
  }
  name_what_actions_make(description, shapes);
}

void Catalogue::add(Recipe recipe) {
  const std::size_t index = recipe.operation;
  for (const std::optional<Instance>& maker : recipe.makers) {
    if (maker) takers[maker->operation].push_back(index);
  }
  if (!recipe.path.empty() && shapes[index].ends_in_parameter() && recipe.path.back().kind == Supply::Kind::produced)
    about[recipe.path.back().producer].push_back(index);
  const auto reads = [this](std::size_t other) { return (*this)[other].method == "GET"; };
  if (recipe.path.empty() && std::ranges::all_of(on_path_of(index), reads)) shared_reads.push_back(index);
  recipes[index] = std::move(recipe);
}

}  // namespace jostle::service
