#pragma once

#include "check/names.hpp"
#include "json/edit.hpp"

namespace jostle::check {

/// An edit that keeps the value, in words.
Change explain_spelling(const json::Document& document, const json::Edit& edit);

/// Any splice, with the tokens that it touches. The pointer is left empty.
Change explain_in_context(const json::Document& document, const json::Splice& splice);

}  // namespace jostle::check
