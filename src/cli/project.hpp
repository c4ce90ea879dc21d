#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// Where a project keeps its files. All paths are relative to the working directory, unless the user's are absolute.
namespace jostle::cli {

inline constexpr std::string_view config_file = "jostle.toml";

/// A broken link counts, so that reading it gives an error and it is not passed over.
bool is_there(const std::filesystem::path& path);

/// The nearest file of this name in the folder or above it, but not above the root of a git repository.
std::optional<std::string> find_upward(std::string_view name, const std::string& folder = ".");

/// "." for a bare name.
std::string folder_of(const std::string& path);

/// The path, which is relative to the folder, as it is written from the working directory.
std::string from_folder(const std::string& folder, const std::string& path);

/// The reverse. Both leave an absolute path as it is.
std::string into_folder(const std::string& folder, const std::string& path);

/// The way from the folder to the path, also for an absolute one.
std::string relative_to(const std::string& folder, const std::string& path);

/// While it lives, the folder is the working directory.
class InFolder {
 public:
  explicit InFolder(const std::string& folder);
  InFolder(const InFolder&) = delete;
  InFolder& operator=(const InFolder&) = delete;
  ~InFolder();

 private:
  std::string before_;
};

}  // namespace jostle::cli
