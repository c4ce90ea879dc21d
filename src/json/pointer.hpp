#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "json/document.hpp"

// JSON Pointers (RFC 6901).
namespace jostle::json {

/// The unescaped steps of a pointer; none for the whole document.
using Pointer = std::vector<std::string>;

/// Throws Error if the text is not a pointer.
Pointer parse_pointer(std::string_view text);

/// One step of a text that only looks like a pointer. A `~` that starts no escape stays.
std::string unescaped_step(std::string step);

/// Adds `/step`, escaped.
void append_step(std::string& pointer, std::string_view step);

std::optional<TokenId> resolve(const Document& document, const Pointer& pointer);

/// The pointer to a value, or to the member of a key. Linear in the number of siblings on the way.
std::string pointer_to(const Document& document, TokenId id);

}  // namespace jostle::json
