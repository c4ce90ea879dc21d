#include "cli/saved/lookup.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/words.hpp"
#include "cli/config.hpp"
#include "cli/project.hpp"

namespace jostle::cli {

std::vector<std::string> findings_folders(const std::string& given) {
  if (!given.empty()) return {given};
  std::vector<std::string> folders{std::string(store::default_findings_folder)};
  if (const auto path = find_upward(config_file)) {
    for (const std::string& folder : Config(*path).findings_folders()) add_once(folders, relative_to(".", folder));
  }
  return folders;
}

SavedId find_saved(const std::string& given_folder, const std::string& id) {
  const std::vector<std::string> folders = findings_folders(given_folder);
  std::vector<std::string> known;
  std::vector<SavedId> matching;
  for (const std::string& folder : folders) {
    for (const std::string& saved : store::saved_ids(folder)) {
      if (std::ranges::count(known, saved) != 0) continue;
      known.push_back(saved);
      if (!id.empty() && saved.starts_with(id)) matching.push_back({folder, saved});
    }
  }
  if (matching.size() == 1) return matching.front();
  fail("{} {} in {}; {}", matching.empty() ? "there is no finding" : "several findings start with", shell_word(id),
       visible(joined(folders, " or ")),
       known.empty() ? "--findings-dir names another folder" : formatted("it has {}", joined(known, ", ")));
}

std::string base_folder_of(const store::Saved& saved) {
  if (!saved.setup.from_config) return ".";
  // A findings folder outside the project, such as a CI job's download, has no jostle.toml above it.
  auto path = find_upward(config_file, saved.finding.folder);
  if (!path) path = find_upward(config_file);
  return path ? folder_of(*path) : ".";
}

}  // namespace jostle::cli
