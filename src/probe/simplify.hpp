#pragma once

#include "shrink/edit.hpp"

namespace jostle::probing {

/// So many edits are each shrunk and shown. A failure that needs more is told by their number.
inline constexpr std::size_t few_edits = 4;

/// Shrinks a failing respelling to the edits that it needs, and each of those to its least: one character of a string,
/// two members of an object, the fewest zeros, the smallest padding. Where only the input's length matters, the result
/// is padding, whatever made it long.
json::Edits simplify(const json::Document& document, json::Edits edits, const shrink::EditsFail& fails);

}  // namespace jostle::probing
