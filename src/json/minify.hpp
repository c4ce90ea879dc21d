#pragma once

#include <string>
#include <string_view>

#include "json/document.hpp"

namespace jostle::json {

/// Valid JSON without the whitespace between its tokens.
std::string minified(std::string_view text);

/// The same for a document, whose tokens keep their ids.
Document minified(const Document& document);

}  // namespace jostle::json
