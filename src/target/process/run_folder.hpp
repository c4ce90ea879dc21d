#pragma once

#include <string>

namespace jostle::target {

/// A new, private folder in the system's temporary one, removed with all that it holds. No two have the same path, so
/// a program's cache cannot take one case for another.
class RunFolder {
 public:
  RunFolder();
  ~RunFolder();
  RunFolder(const RunFolder&) = delete;
  RunFolder& operator=(const RunFolder&) = delete;

  const std::string& path() const { return path_; }
  std::string path_of(const std::string& name) const;

  /// The text with `{dir}` in the place of this folder's path.
  std::string masked(std::string text) const;

 private:
  std::string name_;
  std::string path_;
};

}  // namespace jostle::target
