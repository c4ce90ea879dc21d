#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// The parts of URLs and headers that the readers take apart.
namespace jostle::api_description {

/// Each without its delimiter, and still percent-encoded.
struct Url {
  std::string scheme;  ///< In lower case, as the host is.
  std::string user_info;
  std::string host;  ///< With its port, unless that is the scheme's own.
  std::string path;
  std::string query;
};

/// Without `//`, it is all path and query.
Url split_url(std::string_view text);

/// Encodes what a path cannot hold. Escapes stay.
std::string encoded_path(std::string_view path);

/// Whether a client or server would take a segment for `.` or `..`.
bool has_dot_segment(std::string_view path);

/// Whether it can be a method or the name of a header.
bool is_http_token(std::string_view text);

/// In lower case, without parameters.
std::string essence_of(std::string_view media_type);

/// `application/json`, `text/json` and what ends in `+json`.
bool is_json_type(std::string_view media_type);

/// Whether it fits in a header.
bool is_one_line(std::string_view text);

/// The names in braces.
std::vector<std::string> names_in_template(std::string_view path);

/// The text with what `fill` gives in place of each of those. `encode`, unless it is null, rewrites the rest.
std::string filled_template(std::string_view text, const std::function<std::string(const std::string&)>& fill,
                            std::string (*encode)(std::string_view) = nullptr);

}  // namespace jostle::api_description
