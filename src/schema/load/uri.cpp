#include "schema/load/uri.hpp"

#include <algorithm>
#include <filesystem>

#include "base/format.hpp"
#include "base/percent.hpp"

namespace jostle::schema {
namespace {

/// Each with its delimiter, so that an empty part is one that is missing.
struct UriParts {
  std::string_view scheme;
  std::string_view authority;
  std::string_view path;
  std::string_view query;
};

UriParts split_uri(std::string_view uri) {
  uri = without_fragment(uri);
  const auto take = [&](std::size_t size) {
    const std::string_view part = uri.substr(0, size);
    uri.remove_prefix(part.size());
    return part;
  };
  UriParts parts;
  const std::size_t delimiter = uri.find_first_of(":/?");
  if (delimiter != std::string_view::npos && uri[delimiter] == ':') parts.scheme = take(delimiter + 1);
  if (uri.starts_with("//")) parts.authority = take(uri.find_first_of("/?", 2));
  parts.path = take(uri.find('?'));
  parts.query = uri;
  return parts;
}

std::string without_dot_segments(std::string_view path) {
  std::string out;
  while (!path.empty()) {
    const std::string_view segment = path.substr(0, path.find('/', 1));
    path.remove_prefix(segment.size());
    if (segment == "/..") out.erase(std::min(out.rfind('/'), out.size()));
    if (segment != "/." && segment != "/..") {
      out += segment;
    } else if (path.empty()) {
      out += '/';
    }
  }
  return out;
}

std::string_view folder_part(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

}  // namespace

std::string_view without_fragment(std::string_view uri) { return uri.substr(0, uri.find('#')); }

std::string fragment_of(std::string_view uri) {
  const std::size_t mark = uri.find('#');
  return mark == std::string_view::npos ? "" : percent_decoded(uri.substr(mark + 1));
}

std::string resolve_uri(std::string_view base, std::string_view reference) {
  const UriParts from = split_uri(base);
  UriParts to = split_uri(reference);
  std::string path(to.path);
  if (to.scheme.empty() && to.authority.empty()) {
    to.authority = from.authority;
    if (path.empty()) {
      path = from.path;
      if (to.query.empty()) to.query = from.query;
    } else if (!path.starts_with('/')) {
      path = formatted("{}{}", from.path.empty() ? "/" : folder_part(from.path), to.path);
    }
  }
  return formatted("{}{}{}{}", to.scheme.empty() ? from.scheme : to.scheme, to.authority, without_dot_segments(path),
                   to.query);
}

std::string file_uri(const std::string& path) {
  const std::string absolute = std::filesystem::absolute(path).lexically_normal().generic_string();
  std::string uri = absolute.starts_with('/') ? "file://" : "file:///";
  for (const char byte : absolute) {
    const bool is_special = byte == '%' || byte == '#' || byte == '?';
    uri += is_special ? formatted("%{:02X}", static_cast<int>(byte)) : std::string(1, byte);
  }
  return uri;
}

std::optional<std::string> path_between(std::string_view base, std::string_view uri) {
  const UriParts from = split_uri(base);
  const UriParts to = split_uri(uri);
  if (from.scheme != to.scheme || from.authority != to.authority || !to.path.starts_with('/')) return std::nullopt;
  std::string_view folder = from.path.empty() ? "/" : folder_part(from.path);
  std::string path;
  for (; !to.path.starts_with(folder); folder = folder_part(folder.substr(0, folder.size() - 1))) path += "../";
  return path + percent_decoded(to.path.substr(folder.size()));
}

}  // namespace jostle::schema
