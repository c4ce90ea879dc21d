#include "fuzz/promises.hpp"

#include <algorithm>

#include "mutate/space.hpp"

namespace jostle::fuzzing {

using mutate::Mutation;

Promises::Promises(const json::Document& document, const Scope& scope)
    : document_(&document),
      scope_(&scope),
      allowed_(mutate::places_of(document, scope.at, scope.except)),
      places_(document.size()) {
  allowed_.resize(document.size(), true);
  const auto add_places = [&](const std::vector<json::TokenId>& values) {
    mutate::Places own(document.size());
    for (const json::TokenId id : values) own[id] = allowed_[id];
    own = mutate::first_of_each_shape(document, own);
    for (const json::TokenId id : values) places_[id] = places_[id] || own[id];
  };
  for (const Promise& promise : scope.promises) add_places(matches_.emplace_back(promise.pattern.find_all(document)));
  if (scope.ignores_unknown) add_places(mutate::find_sites(document, mutate::Sites::object, allowed_));
}

bool Promises::is_about(std::size_t promise, const Mutation& mutation) const {
  const bool fits = scope_->promises[promise].is_removal ? mutation.action() == mutate::Action::remove
                                                         : mutate::retypes(*document_, mutation);
  return fits && std::ranges::binary_search(matches_[promise], mutation.token);
}

const Promise* Promises::refusing(const Mutation& mutation) const {
  for (std::size_t i = 0; i < matches_.size(); ++i) {
    if (is_about(i, mutation)) return &scope_->promises[i];
  }
  return nullptr;
}

bool Promises::ignores(const Mutation& mutation) const {
  return scope_->ignores_unknown && mutation.action() == mutate::Action::add;
}

void Promises::cross_off(std::set<std::string>& untested) const {
  const mutate::Space space(*document_, scope_->mutagens, places_);
  Mutation mutation;
  for (mutate::Slot slot = 0; slot < space.size() && !untested.empty(); ++slot) {
    if (!space.get(slot, mutation)) continue;
    if (ignores(mutation)) untested.erase("--ignores-unknown");
    for (std::size_t i = 0; i < matches_.size(); ++i) {
      if (is_about(i, mutation)) untested.erase(scope_->promises[i].option());
    }
  }
}

}  // namespace jostle::fuzzing
