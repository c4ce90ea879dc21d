#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "json/document.hpp"

// JSON as people write it in settings files: with `//` and `/* */` comments, and trailing commas.
namespace jostle::json {

/// The text with spaces in place of its comments and trailing commas. Every other byte, and every line break, keeps
/// its offset. Linear, and in place.
std::string strict_form(std::string text);

struct RelaxedDocument {
  Document document;                   ///< Of the strict form.
  std::optional<std::string> written;  ///< The text, without a byte order mark, if it is not that form already.
};

/// parse() for a text that may have them. Throws Error with the name and the position in that text.
RelaxedDocument parse_relaxed(std::string text, std::string_view name);

/// Makes the change to `written` that turned its strict form into `edited`. Returns nothing if a comment or a trailing
/// comma is in the way, or would no longer be one.
std::optional<std::string> with_same_edit(std::string_view written, std::string_view edited);

}  // namespace jostle::json
