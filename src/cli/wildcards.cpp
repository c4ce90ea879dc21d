#include "cli/wildcards.hpp"

#include <algorithm>
#include <filesystem>

#include "base/format.hpp"
#include "base/text.hpp"
#include "cli/project.hpp"

namespace jostle::cli {
namespace {

namespace fs = std::filesystem;

bool name_matches(std::string_view pattern, std::string_view name) {
  if (name.starts_with('.') && !pattern.starts_with('.')) return false;
  const std::size_t first = pattern.find('*');
  if (!name.starts_with(pattern.substr(0, first))) return false;
  name.remove_prefix(first);
  pattern.remove_prefix(first + 1);
  for (std::size_t star = pattern.find('*'); star != std::string_view::npos; star = pattern.find('*')) {
    const std::size_t at = name.find(pattern.substr(0, star));
    if (at == std::string_view::npos) return false;
    name.remove_prefix(at + star);
    pattern.remove_prefix(star + 1);
  }
  return name.ends_with(pattern);
}

void add_matches(std::vector<std::string>& paths, const fs::path& folder, const std::string& step) {
  if (step.find('*') == std::string::npos) {
    if (is_there(folder / step)) paths.push_back((folder / step).generic_string());
    return;
  }
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
    const std::string name = entry.path().filename().string();
    if (name_matches(step, name)) paths.push_back((folder / name).generic_string());
  }
}

}  // namespace

std::vector<std::string> expand_wildcards(const std::string& pattern) {
  if (pattern.find('*') == std::string::npos || is_there(pattern)) return {pattern};
  std::vector<std::string> paths{fs::path(pattern).root_path().generic_string()};
  for (const fs::path& step : fs::path(pattern).relative_path()) {
    if (step == "**") fail("{}: ** is not supported; a folder stands for all its *.json files", visible(pattern));
    std::vector<std::string> longer;
    for (const std::string& folder : paths) add_matches(longer, folder, step.string());
    paths = std::move(longer);
  }
  std::ranges::sort(paths);
  return paths.empty() ? std::vector{pattern} : paths;
}

}  // namespace jostle::cli
