#include "store/saver.hpp"

#include <vector>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/hash.hpp"
#include "store/saved.hpp"

namespace jostle::store {
namespace {

namespace fs = std::filesystem;

std::string stamp_of(const fs::path& files) {
  const fs::path record = files / record_file;
  if (!fs::exists(record)) return "";
  return formatted("{} {}", fs::last_write_time(record).time_since_epoch().count(), hash(read_file(record.string())));
}

/// For a save that another run has displaced.
void remove_from_earlier(const FindingFolder& folder, const std::string& digest, const std::string& stamp) {
  if (const fs::path kept = folder.earlier_path(digest); stamp_of(kept) == stamp) folder.remove_earlier(kept);
}

}  // namespace

FindingFolder Saver::folder_of(const std::string& id) const { return FindingFolder(path_of(findings_folder_, id)); }

void Saver::tidy() const {
  std::error_code unknown;
  if (!fs::is_directory(findings_folder_, unknown)) return;
  with_findings_locked(findings_folder_, [&] {
    remove_scratch_folders(findings_folder_);
    for (const std::string& id : saved_ids(findings_folder_)) folder_of(id).tidy();
  });
}

std::string Saver::save(const finding::Finding& finding) {
  make_folder(findings_folder_);
  with_findings_locked(findings_folder_, [&] {
    fs::path top(findings_folder_);
    if (top.filename() == flaky_folder) top = top.parent_path();
    if (top.filename() == default_findings_folder && !fs::exists(top / ".gitignore"))
      write_file((top / ".gitignore").string(), "*\n");

    const FindingFolder folder = folder_of(finding.id);
    folder.tidy();
    const auto known = saves_.find(finding.id);
    const bool is_again = known != saves_.end();
    const bool is_newest = is_again && stamp_of(folder.newest()) == known->second.stamp;
    const fs::path displaced = is_newest ? known->second.displaced : folder.keep_newest();
    folder.replace_newest([&](const fs::path& files) {
      write_input_files(files.generic_string(), finding, finding.setup ? *finding.setup : setup_);
    });
    if (is_again && !is_newest) remove_from_earlier(folder, known->second.digest, known->second.stamp);
    saves_[finding.id] = {input_digest(folder.newest()), stamp_of(folder.newest()), displaced};
  });
  return path_of(findings_folder_, finding.id);
}

void Saver::withdraw(const std::string& id) {
  const auto taken = saves_.extract(id);
  if (taken.empty()) return;
  const OwnSave& own = taken.mapped();
  with_findings_locked(findings_folder_, [&] {
    const FindingFolder folder = folder_of(id);
    folder.tidy();
    if (stamp_of(folder.newest()) != own.stamp) return remove_from_earlier(folder, own.digest, own.stamp);
    const std::vector<fs::path> earlier = folder.earlier();
    if (earlier.empty()) return folder.remove_newest();
    // What this run displaced may have been another's, and withdrawn too.
    folder.restore(fs::exists(own.displaced) ? own.displaced : earlier.front());
  });
}

void Saver::finish() const {
  if (saves_.empty()) return;
  with_findings_locked(findings_folder_, [&] {
    for (const auto& [id, own] : saves_) {
      const FindingFolder folder = folder_of(id);
      folder.tidy();
      if (stamp_of(folder.newest()) == own.stamp) folder.remove_earlier(folder.earlier_path(own.digest));
    }
  });
}

}  // namespace jostle::store
