#pragma once

#include "finding/finding.hpp"
#include "json/edit.hpp"

// A splice as a finding shows it. The pointer is left empty.
namespace jostle::finding {

/// The text of `context` with and without the splice, cut around it.
Change change_in(const json::Document& document, json::Span context, const json::Splice& splice);

/// The same with the tokens that the splice touches.
Change change_of(const json::Document& document, const json::Splice& splice);

/// From the start of the token before a gap to the end of the one after it, with the punctuation between them.
json::Span around_gap(const json::Document& document, json::Span span);

}  // namespace jostle::finding
