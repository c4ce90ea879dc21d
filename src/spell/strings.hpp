#pragma once

#include <cstdint>

#include "json/edit.hpp"

namespace jostle::spell {

/// How one character is written.
enum class Form : std::uint8_t {
  keep,
  shortest,      ///< Raw where that is allowed, else `\n`, else `\u001f`.
  short_escape,  ///< For the characters that have one, `/` among them.
  lower,         ///< `\u00e9`
  upper,         ///< `\u00E9`
};

using Escaping = Form (*)(char32_t code, bool is_escaped);

/// One edit for each token of that kind, string or key, that changes.
void respell_text(const json::Document& document, json::Kind kind, Escaping escaping, const json::EditSink& out);

/// Divides a string's edit into at most 64 that together do the same. Each starts and ends at a character that changes.
json::Edits divide(const json::Document& document, const json::Splice& splice);

}  // namespace jostle::spell
