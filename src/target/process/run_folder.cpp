#include "target/process/run_folder.hpp"

#include <filesystem>
#include <random>

#include "base/format.hpp"
#include "base/words.hpp"

namespace jostle::target {
namespace {

namespace fs = std::filesystem;

/// A program may leave read-only folders, as Go's module cache is, whose entries cannot be removed.
void unlock(const fs::path& folder) {
  std::error_code ignored;
  fs::permissions(folder, fs::perms::owner_all, ignored);
  for (fs::recursive_directory_iterator entry(folder, ignored), end; entry != end; entry.increment(ignored)) {
    if (fs::is_directory(entry->symlink_status(ignored))) fs::permissions(*entry, fs::perms::owner_all, ignored);
  }
}

}  // namespace

RunFolder::RunFolder() {
  std::random_device entropy;
  name_ = formatted("jostle-{:08x}{:08x}", entropy(), entropy());
  std::error_code error;
  fs::path parent = fs::temp_directory_path(error);
  // Canonical, because that is the form in which a program learns its working directory.
  if (!error) parent = fs::canonical(parent, error);
  path_ = (parent / name_).string();
  if (!error && !fs::create_directory(path_, error) && !error) error = std::make_error_code(std::errc::file_exists);
  if (!error) fs::permissions(path_, fs::perms::owner_all, error);
  if (error)
    fail("cannot create a temporary folder for the run: {}; set TMPDIR (on Windows, TMP) to another place",
         error.message());
}

RunFolder::~RunFolder() {
  std::error_code error;
  fs::remove_all(path_, error);
  if (!error) return;
  unlock(path_);
  fs::remove_all(path_, error);
}

std::string RunFolder::path_of(const std::string& name) const { return (fs::path(path_) / name).string(); }

std::string RunFolder::masked(std::string text) const {
  // The name alone is left where the path was made relative, or its slashes were escaped.
  return replaced(replaced(std::move(text), path_, "{dir}"), name_, "jostle-dir");
}

}  // namespace jostle::target
