#pragma once

#include <span>

#include "base/rarity.hpp"
#include "json/edit.hpp"
#include "spell/catalogue.hpp"

namespace jostle::spell {

/// Of the edits that shrinking has left of a spelling. It is never rarer than the spelling, and may be commoner: a few
/// zeros of 400, or a line break of `airy`.
Rarity rarity_of(const json::Document& document, std::span<const json::Edit> edits, const Spelling& spelling);

}  // namespace jostle::spell
