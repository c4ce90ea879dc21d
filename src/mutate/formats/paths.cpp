#include "mutate/formats/paths.hpp"

#include <vector>

#include "mutate/formats/scan.hpp"

namespace jostle::mutate::formats {
namespace {

constexpr std::string_view slashes = "/\\";

/// The names after the root, with `..` left only at the start.
std::vector<std::string_view> segments_of(std::string_view path) {
  std::vector<std::string_view> segments;
  for (path.remove_prefix(root_of(path).size()); !path.empty(); take(path, 1)) {
    const std::string_view name = take(path, path.find_first_of(slashes));
    if (name == ".." && !segments.empty() && segments.back() != "..") {
      segments.pop_back();
    } else if (!name.empty() && name != ".") {
      segments.push_back(name);
    }
  }
  return segments;
}

}  // namespace

std::string_view root_of(std::string_view path) {
  const std::string_view first = before_first(path, slashes);
  const bool is_drive = first.size() == 2 && is_letter(first[0]) && first[1] == ':' && path.size() > 2;
  if (first.empty() || first == "~" || is_drive) return path.substr(0, first.size() + 1);
  const bool is_local_url = first.ends_with(':') && path.substr(first.size()).starts_with("///");
  return path.substr(0, is_local_url ? first.size() + 3 : 0);
}

std::string_view extension_of(std::string_view name) {
  const std::string_view last = after_last(name, ".");
  const bool is_extension =
      last.size() + 1 < name.size() && consists_of(last, is_alphanumeric) && has_any(last, is_letter);
  return is_extension ? name.substr(name.size() - last.size() - 1) : "";
}

bool starts_as_path(std::string_view text) {
  const std::string_view first = before_first(text, slashes);
  return first == "." || first == ".." || !root_of(text).empty();
}

bool looks_like_path(std::string_view text) {
  if (starts_as_path(text)) return true;
  const std::string_view name = after_last(text, slashes);
  if (name.size() == text.size() || !consists_of(text, is_alphanumeric, "/\\._-*")) return false;
  if (is_listed(before_first(text, slashes), "application audio font image multipart text video"))
    return std::ranges::count(text, '/') > 1 || (!extension_of(name).empty() && !name.starts_with("vnd."));
  return is_lower(text.front()) || text.front() == '.' || name.empty() || !extension_of(name).empty();
}

bool stays_in_folder(std::string_view before, std::string_view after) {
  const auto root = [](std::string_view path) { return replaced(std::string(root_of(path)), "\\", "/"); };
  if (root(before) != root(after)) return false;
  std::vector<std::string_view> folder = segments_of(before);
  const std::vector<std::string_view> target = segments_of(after);
  if (target == folder) return true;
  if (std::ranges::any_of(target, [](std::string_view name) { return has(name, absent_name); })) return true;
  if (!folder.empty() && folder.back() != "..") folder.pop_back();
  // The folders at the top of a disk are the system's.
  if (folder.empty() && !root_of(after).empty()) return false;
  return target.size() > folder.size() && std::equal(folder.begin(), folder.end(), target.begin()) &&
         target[folder.size()] != "..";
}

}  // namespace jostle::mutate::formats
