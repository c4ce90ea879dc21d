#include "store/finding_folder.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "store/fields.hpp"

namespace jostle::store {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view earlier_folder = "earlier";
constexpr std::string_view scratch_prefix = ".jostle-scratch";

/// Several files cannot be replaced in one step. So the new ones arrive in this subfolder, by one rename, and it counts
/// as the newest input until all are copied out of it.
constexpr std::string_view incoming_folder = ".jostle-incoming";

bool is_numbered(std::string_view name, std::string_view prefix, std::string_view suffix) {
  if (name.size() <= prefix.size() + suffix.size() || !name.starts_with(prefix) || !name.ends_with(suffix))
    return false;
  const std::string_view number = name.substr(prefix.size(), name.size() - prefix.size() - suffix.size());
  return number.front() != '0' && consists_of(number, "0123456789");
}

bool is_sent(std::string_view name) {
  return name == baseline_file || name == input_file || is_numbered(name, "before-", ".json");
}

/// Sorted; none if there is no such folder.
std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  if (!fs::is_directory(folder)) return names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder))
    names.push_back(entry.path().filename().string());
  std::ranges::sort(names);
  return names;
}

std::vector<std::string> own_files_in(const fs::path& folder) {
  std::vector<std::string> names = names_in(folder);
  std::erase_if(names, [&](const std::string& name) { return !is_own_file(name) || fs::is_directory(folder / name); });
  return names;
}

/// --max-bytes has bounded it already.
std::string read_own_file(const fs::path& file) {
  return read_file(file.string(), std::numeric_limits<std::uint64_t>::max());
}

bool has_only_own_files(const fs::path& folder) {
  return !fs::is_symlink(folder) && own_files_in(folder) == names_in(folder);
}

/// A folder that no reader looks at, and that goes with all it holds.
class ScratchFolder {
 public:
  explicit ScratchFolder(const fs::path& parent) : path_(temporary_name((parent / scratch_prefix).generic_string())) {}
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code left_for_the_next_run;
    fs::remove_all(path_, left_for_the_next_run);
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

void create_whole(const fs::path& folder, const FindingFolder::Fill& fill) {
  const ScratchFolder scratch(folder.parent_path());
  make_folder(scratch.path().string());
  fill(scratch.path());
  fs::rename(scratch.path(), folder);
}

void remove_whole(const fs::path& folder) {
  const ScratchFolder scratch(folder.parent_path());
  fs::rename(folder, scratch.path());
}

/// The copies keep their times, by which a run knows its own save wherever another run has put it.
void copy_own_files(const fs::path& from, const fs::path& to) {
  for (const std::string& name : own_files_in(from)) {
    if (!fs::exists(from / name)) continue;
    // fs::copy_file may report a failed write as a bare input/output error.
    write_file((to / name).string(), read_own_file(from / name));
    fs::last_write_time(to / name, fs::last_write_time(from / name));
  }
}

void complete_incoming(const fs::path& folder) {
  const fs::path incoming = folder / incoming_folder;
  if (!fs::exists(incoming)) return;
  const ScratchFolder copies(folder);
  make_folder(copies.path().string());
  copy_own_files(incoming, copies.path());
  for (const std::string& name : own_files_in(folder)) {
    if (!fs::exists(incoming / name)) fs::remove(folder / name);
  }
  for (const std::string& name : own_files_in(copies.path())) fs::rename(copies.path() / name, folder / name);
  remove_whole(incoming);
}

void remove_if_empty(const fs::path& folder) {
  if (fs::is_directory(fs::symlink_status(folder)) && fs::is_empty(folder)) fs::remove(folder);
}

/// A damaged record has none, so that saving the same bytes again repairs it.
std::string cuts_in(const std::string& record) {
  std::string cuts;
  try {
    const json::Document document = json::parse(read_file(record), record);
    for (const Field& cut : Field(document)["finding"]["cuts"].items()) cuts += formatted("{} ", cut.count());
  } catch (const Error&) {
    cuts.clear();
  }
  return cuts;
}

}  // namespace

std::string before_file(std::size_t index) { return formatted("before-{}.json", index + 1); }

bool is_own_file(std::string_view name) {
  constexpr auto others = std::to_array<std::string_view>(
      {record_file, ".gitattributes", "baseline.stdout", "baseline.stderr", "input.stdout", "input.stderr"});
  return is_sent(name) || std::ranges::count(others, name) != 0 || is_numbered(name, "against-", ".stdout") ||
         is_numbered(name, "against-", ".stderr");
}

std::string input_digest(const fs::path& files) {
  if (!fs::exists(files / record_file) || !fs::exists(files / input_file)) return "";
  std::uint64_t digest = hash(cuts_in((files / record_file).string()));
  for (const std::string& name : own_files_in(files)) {
    if (is_sent(name)) digest = hash(read_own_file(files / name), hash(name, digest));
  }
  return formatted("{:016x}", digest);
}

fs::path FindingFolder::newest() const { return fs::exists(path_ / incoming_folder) ? path_ / incoming_folder : path_; }

std::vector<fs::path> FindingFolder::earlier() const {
  std::vector<fs::path> folders;
  for (const std::string& name : names_in(path_ / earlier_folder)) {
    const fs::path folder = path_ / earlier_folder / name;
    // One that has lost its record must not go unnoticed, and nor must one that the user has renamed.
    const bool is_digest = name.size() == 16 && consists_of(name, "0123456789abcdef");
    if (is_digest || (!name.starts_with(scratch_prefix) && fs::exists(folder / record_file))) folders.push_back(folder);
  }
  return folders;
}

fs::path FindingFolder::earlier_path(const std::string& digest) const {
  // The user may have edited the input that has the name.
  for (std::string name = digest;; name = formatted("{:016x}", hash(name))) {
    fs::path folder = path_ / earlier_folder / name;
    if (!fs::exists(folder) || input_digest(folder) == digest) return folder;
  }
}

void FindingFolder::tidy() const {
  remove_scratch_folders(path_);
  remove_scratch_folders(path_ / earlier_folder);
  complete_incoming(path_);
}

void FindingFolder::replace_newest(const Fill& fill) const {
  create_whole(fs::exists(path_) ? path_ / incoming_folder : path_, fill);
  complete_incoming(path_);
}

fs::path FindingFolder::keep_newest() const {
  const std::string digest = input_digest(path_);
  if (digest.empty()) return {};
  fs::path kept = earlier_path(digest);
  if (!fs::exists(kept)) create_whole(kept, [&](const fs::path& to) { copy_own_files(path_, to); });
  return kept;
}

void FindingFolder::restore(const fs::path& earlier) const {
  replace_newest([&](const fs::path& to) { copy_own_files(earlier, to); });
  remove_earlier(earlier);
}

void FindingFolder::remove_earlier(const fs::path& earlier) const {
  if (fs::exists(earlier) && has_only_own_files(earlier)) remove_whole(earlier);
  remove_if_empty(path_ / earlier_folder);
}

void FindingFolder::remove_newest() const {
  if (has_only_own_files(path_)) return remove_whole(path_);
  fs::remove(path_ / record_file);
  for (const std::string& name : own_files_in(path_)) fs::remove(path_ / name);
}

void remove_scratch_folders(const fs::path& parent) {
  for (const std::string& name : names_in(parent)) {
    if (name.starts_with(scratch_prefix)) fs::remove_all(parent / name);
  }
}

}  // namespace jostle::store
