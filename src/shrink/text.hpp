#pragma once

#include <functional>
#include <string>

#include "shrink/budget.hpp"
#include "shrink/members.hpp"

namespace jostle::shrink {

using TextFails = std::function<bool(const std::string&)>;

/// The shortest failing text to be found from a document and edits, neither of which has to stay. It drops edits,
/// then members and elements, then bytes.
std::string shortest_text(Contrast failing, const TextFails& fails, const Budget& budget);

}  // namespace jostle::shrink
