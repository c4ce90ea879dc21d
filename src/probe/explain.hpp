#pragma once

#include "finding/finding.hpp"
#include "json/edit.hpp"
#include "shrink/order.hpp"

namespace jostle::probing {

/// An edit that keeps the value, in words.
finding::Change explain_spelling(const json::Document& document, const json::Edit& edit);

std::string explain_inversion(const json::Document& document, const shrink::Inversion& pair);

}  // namespace jostle::probing
