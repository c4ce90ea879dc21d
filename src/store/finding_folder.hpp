#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// The folder of one id: its newest input, the earlier ones, and the user's files, which are never moved. A kill at any
// point of any function here leaves every input whole. The caller holds the lock of the findings folder. What the
// system refuses throws std::filesystem::filesystem_error.
namespace jostle::store {

inline constexpr std::string_view record_file = "finding.json";
inline constexpr std::string_view baseline_file = "baseline.json";
inline constexpr std::string_view input_file = "input.json";

/// For the messages that are sent first, counted from 0.
std::string before_file(std::size_t index);

/// Whether jostle writes a file of this name for an input. All other names are the user's.
bool is_own_file(std::string_view name);

/// The same for two folders if a replay of them sends the same bytes in the same way. Empty if there is no record.
std::string input_digest(const std::filesystem::path& files);

class FindingFolder {
 public:
  using Path = std::filesystem::path;
  using Fill = std::function<void(const Path& empty_folder)>;

  explicit FindingFolder(Path path) : path_(std::move(path)) {}

  /// Where the newest input's files are: in the folder itself, unless a save was cut short.
  Path newest() const;
  /// The folders of the earlier inputs, sorted. One may repeat the newest.
  std::vector<Path> earlier() const;
  /// Where the input with this digest is, or would be, among the earlier ones.
  Path earlier_path(const std::string& digest) const;

  /// Completes a save that was cut short, and removes what it left. Call it before any of the functions below.
  void tidy() const;

  void replace_newest(const Fill& fill) const;
  /// Copies the newest input to the earlier ones, unless it is there, and returns that folder. Empty if there is none.
  Path keep_newest() const;
  /// Makes an earlier input the newest, in place of the one that is.
  void restore(const Path& earlier) const;
  /// One to which the user has added a file stays.
  void remove_earlier(const Path& earlier) const;
  /// For the only input. The folder goes too, unless the user has files in it.
  void remove_newest() const;

 private:
  Path path_;
};

/// Removes the folders in which killed runs were writing.
void remove_scratch_folders(const std::filesystem::path& parent);

}  // namespace jostle::store
