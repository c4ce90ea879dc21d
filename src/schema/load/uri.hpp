#pragma once

#include <optional>
#include <string>
#include <string_view>

// URI references (RFC 3986).
namespace jostle::schema {

std::string_view without_fragment(std::string_view uri);

/// What follows the `#`, decoded.
std::string fragment_of(std::string_view uri);

/// The reference made absolute, without its fragment. The base is absolute, and has none.
std::string resolve_uri(std::string_view base, std::string_view reference);

std::string file_uri(const std::string& path);

/// The path from the folder of `base` to `uri`, if both are on one host.
std::optional<std::string> path_between(std::string_view base, std::string_view uri);

}  // namespace jostle::schema
