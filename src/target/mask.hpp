#pragma once

#include <string>
#include <string_view>

// Taking a secret out of what a server has echoed or logged.
namespace jostle::target {

/// Masking a short word or number would damage replies that hold it by chance.
bool is_maskable(std::string_view secret);

/// The text with `{header}`, or for a number `0`, wherever it has the secret: as it is, or escaped for JSON or a URL.
/// A secret that the fixture holds stays, in whichever spelling: masking it could make two equal replies differ.
std::string without_secret(std::string text, std::string_view secret, std::string_view fixture);

/// For a text that was cut off: without the beginning of the secret, if it ends in that.
std::string without_start_of_secret(std::string text, std::string_view secret);

}  // namespace jostle::target
