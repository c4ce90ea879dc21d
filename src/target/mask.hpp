#pragma once

#include <string>
#include <string_view>

// Taking a secret out of what a server has echoed or logged.
namespace jostle::target {

/// Masking a short word or number would damage replies that hold it by chance.
bool is_maskable(std::string_view secret);

/// The text with `{header}`, or for a number `0`, wherever it has the secret: as it is, or escaped for JSON or a URL.
std::string without_secret(std::string_view text, std::string_view secret);

}  // namespace jostle::target
