#pragma once

#include <functional>
#include <vector>

#include "json/addition.hpp"
#include "json/edit.hpp"
#include "shrink/budget.hpp"

// Making the value smaller while the edits stay what they are.
namespace jostle::shrink {

/// A document on which the program behaves, and the edits after which it does not.
struct Contrast {
  json::Document document;
  json::Edits edits;
};

using ContrastFails = std::function<bool(const Contrast&)>;

/// Takes out what enrichment added, except for the additions that the failure needs, which stay in `additions`.
Contrast drop_additions(const Contrast& contrast, std::vector<json::Addition>& additions, const ContrastFails& fails);

/// Drops members and elements for as long as the contrast still fails. Each question is a try of the budget.
Contrast drop_members(Contrast contrast, const ContrastFails& fails, Budget budget);

}  // namespace jostle::shrink
