#include "cli/project.hpp"

#include <filesystem>

#include "base/format.hpp"
#include "base/text.hpp"

namespace jostle::cli {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
  std::error_code unknown;
  return fs::exists(fs::symlink_status(path, unknown));
}

std::optional<std::string> find_upward(std::string_view name, const std::string& folder) {
  for (fs::path at = fs::weakly_canonical(fs::absolute(folder));; at = at.parent_path()) {
    if (is_there(at / name)) return (at / name).lexically_proximate(fs::current_path()).generic_string();
    if (is_there(at / ".git") || at == at.parent_path()) return std::nullopt;
  }
}

std::string folder_of(const std::string& path) {
  const fs::path parent = fs::path(path).parent_path();
  return parent.empty() ? "." : parent.generic_string();
}

std::string from_folder(const std::string& folder, const std::string& path) {
  if (folder == "." || fs::path(path).is_absolute()) return path;
  return relative_to(".", (fs::path(folder) / path).generic_string());
}

std::string into_folder(const std::string& folder, const std::string& path) {
  return fs::path(path).is_absolute() ? path : relative_to(folder, path);
}

std::string relative_to(const std::string& folder, const std::string& path) {
  const auto whole = [](const std::string& part) { return fs::absolute(part).lexically_normal(); };
  return whole(path).lexically_proximate(whole(folder)).generic_string();
}

InFolder::InFolder(const std::string& folder) : before_(fs::current_path().string()) {
  std::error_code error;
  fs::current_path(folder, error);
  if (error) fail("cannot enter the folder {}: {}", visible(folder), error.message());
}

InFolder::~InFolder() {
  std::error_code gone;
  fs::current_path(before_, gone);
}

}  // namespace jostle::cli
