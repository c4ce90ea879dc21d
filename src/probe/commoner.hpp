#pragma once

#include <optional>

#include "shrink/edit.hpp"
#include "spell/plan.hpp"

namespace jostle::probing {

struct SpelledEdit {
  const spell::Spelling* spelling;
  json::Edit edit;
};

/// For a failing edit of a string or number: the likeliest everyday spelling that fails at that token too, if it is
/// likelier than the edit's own.
std::optional<SpelledEdit> commoner_spelling(const json::Document& document, const json::Edit& failing,
                                             const spell::Spelling& own, const spell::Scope& scope,
                                             const shrink::EditsFail& fails);

}  // namespace jostle::probing
