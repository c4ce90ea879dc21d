#pragma once

#include "finding/finding.hpp"
#include "json/edit.hpp"

namespace jostle::probing {

/// An edit that keeps the value, in words.
finding::Change explain_spelling(const json::Document& document, const json::Edit& edit);

}  // namespace jostle::probing
