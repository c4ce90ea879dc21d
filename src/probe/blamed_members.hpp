#pragma once

#include "finding/finding.hpp"
#include "shrink/edit.hpp"
#include "spell/plan.hpp"

namespace jostle::probing {

/// A move or padding shifts many members. Where further runs confirm which of them matter, the change names those.
void name_blamed_members(const json::Document& document, const json::Edit& edit, const spell::Scope& scope,
                         const shrink::EditsFail& fails, finding::Change& change);

}  // namespace jostle::probing
