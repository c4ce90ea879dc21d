#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "service/http/draft.hpp"

namespace jostle::service {

/// A draft while its parameters and its body are filled.
struct Drafting {
  const DraftContext& context;
  std::size_t index;
  const api_description::Operation& operation;
  const PathShape& shape;
  const schema::Schema* schema;
  const Decisions& decisions;
  RequestDraft draft;
  bool has_subject = false;

  std::vector<target::Fill>& fills() { return draft.recipe.step.fills; }

  /// Whether it changes something, and nothing in the request says yet that this is ours.
  bool needs_subject() const { return shape.effect == Effect::changes && shape.parameters.empty() && !has_subject; }

  /// There must be a supply.
  Supply choose(const std::string& key, const std::string& name, const std::vector<Supply>& supplies) {
    if (std::ranges::count(draft.choices, key, &SupplyChoice::key) == 0)
      draft.choices.push_back({key, name, supplies.size()});
    const auto chosen = decisions.supplies.find(key);
    return supplies[chosen == decisions.supplies.end() ? 0 : std::min(chosen->second, supplies.size() - 1)];
  }

  /// For one that is produced or fresh. Returns its index.
  std::size_t add_fill(const Supply& supply, unsigned copy = 0) {
    const bool is_produced = supply.kind == Supply::Kind::produced;
    fills().push_back({.from = supply.from,
                       .pointer = supply.pointer,
                       .stand_in = is_produced ? "" : supply.value,
                       .form = supply.form});
    draft.recipe.makers.push_back(is_produced ? std::optional(Instance{supply.producer, copy}) : std::nullopt);
    return fills().size() - 1;
  }
};

}  // namespace jostle::service
