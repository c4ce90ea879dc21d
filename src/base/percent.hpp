#pragma once

#include <string>
#include <string_view>

// The escapes of a URI, such as %20 (RFC 3986, 2.1).
namespace jostle {

/// Escapes every byte but letters, digits, `-._~` and those that are `kept`.
std::string percent_encoded(std::string_view text, std::string_view kept = {});

/// A percent sign without two hexadecimal digits stays as it is.
std::string percent_decoded(std::string_view text);

}  // namespace jostle
