#pragma once

#include "finding/finding.hpp"
#include "shrink/edit.hpp"
#include "spell/plan.hpp"

namespace jostle::probing {

/// What the edit itself tells, without further runs.
finding::Misread misread_in(const json::Document& document, const json::Edit& edit);

/// A move or padding shifts many members. Where further runs confirm which of them matter, the finding names those.
void name_blamed_members(const json::Document& document, const json::Edit& edit, const spell::Scope& scope,
                         const shrink::EditsFail& fails, finding::Finding& finding);

}  // namespace jostle::probing
