#include "fuzz/promises.hpp"

#include <algorithm>

#include "mutate/space.hpp"

namespace jostle::fuzzing {

using mutate::Mutation;

std::vector<json::TokenId> scalars_under(const json::Document& document, const json::Pattern& pattern) {
  const mutate::Places inside = mutate::places_of(document, {&pattern, 1}, {});
  std::vector<json::TokenId> scalars;
  for (json::TokenId id = json::root; id < document.size(); ++id) {
    const json::Kind kind = document.kind(id);
    if (inside[id] && (kind == json::Kind::boolean || kind == json::Kind::number || kind == json::Kind::string))
      scalars.push_back(id);
  }
  return scalars;
}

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
  for (const json::Pattern& pattern : scope.keeps) add_places(kept_.emplace_back(scalars_under(document, pattern)));
  if (scope.ignores_unknown) add_places(mutate::find_sites(document, mutate::Sites::object, allowed_));
}

bool Promises::is_refused_by(std::size_t promise, const Mutation& mutation) const {
  const bool fits = scope_->promises[promise].is_removal ? mutation.action() == mutate::Action::remove
                                                         : mutate::retypes(*document_, mutation);
  return fits && std::ranges::binary_search(matches_[promise], mutation.token);
}

const Promise* Promises::refusing(const Mutation& mutation) const {
  for (std::size_t i = 0; i < matches_.size(); ++i) {
    if (is_refused_by(i, mutation)) return &scope_->promises[i];
  }
  return nullptr;
}

bool Promises::ignores(const Mutation& mutation) const {
  return scope_->ignores_unknown && mutation.action() == mutate::Action::add;
}

bool Promises::is_kept_by(std::size_t pattern, const Mutation& mutation) const {
  return mutation.action() == mutate::Action::replace && !mutate::retypes(*document_, mutation) &&
         std::ranges::binary_search(kept_[pattern], mutation.token);
}

bool Promises::keeps(const Mutation& mutation) const {
  for (std::size_t i = 0; i < kept_.size(); ++i) {
    if (is_kept_by(i, mutation)) return true;
  }
  return false;
}

std::optional<std::size_t> Promises::first_about(const Mutation& mutation) const {
  for (std::size_t i = 0; i < matches_.size() + kept_.size(); ++i) {
    if (i < matches_.size() ? is_refused_by(i, mutation) : is_kept_by(i - matches_.size(), mutation)) return i;
  }
  return ignores(mutation) ? std::optional(count() - 1) : std::nullopt;
}

void Promises::cross_off(std::set<std::string>& untested) const {
  const mutate::Space space(*document_, scope_->mutagens, places_);
  Mutation mutation;
  for (mutate::Slot slot = 0; slot < space.size() && !untested.empty(); ++slot) {
    if (!space.get(slot, mutation)) continue;
    if (ignores(mutation)) untested.erase("--ignores-unknown");
    for (std::size_t i = 0; i < matches_.size(); ++i) {
      if (is_refused_by(i, mutation)) untested.erase(scope_->promises[i].option());
    }
    for (std::size_t i = 0; i < kept_.size(); ++i) {
      if (is_kept_by(i, mutation)) untested.erase(keeps_option(scope_->keeps[i]));
    }
  }
}

}  // namespace jostle::fuzzing
