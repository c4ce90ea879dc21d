#pragma once

#include <string>
#include <vector>

#include "store/saved.hpp"

// Finding again what earlier runs have saved, for `replay` and `accept`.
namespace jostle::cli {

struct SavedId {
  std::string findings_folder;
  std::string id;
};

/// Without a folder from the user, that is .jostle and the folders of the checks in jostle.toml.
std::vector<std::string> findings_folders(const std::string& given);

/// The id may be cut short, as long as only one starts so. Throws Error that says which there are.
SavedId find_saved(const std::string& given_folder, const std::string& id);

/// The folder to which a saved finding's paths are relative.
std::string base_folder_of(const store::Saved& saved);

}  // namespace jostle::cli
