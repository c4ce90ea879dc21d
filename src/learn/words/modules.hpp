#pragma once

#include <optional>
#include <string>
#include <vector>

#include "learn/words/environment.hpp"
#include "learn/words/tokens.hpp"

// The files that a script imports. A language's standard library is never among them.
namespace jostle::learn::lexicon {

class Modules {
 public:
  explicit Modules(const Environment& environment);

  /// In the order in which they are named.
  std::vector<Source> imported_by(const Source& source, const Tokens& tokens) const;

 private:
  std::vector<Path> python_folders_;
  std::vector<Path> node_folders_;
  std::vector<Path> ruby_folders_;
};

/// What `python -m` runs for this module.
std::vector<Path> python_main_files(const std::string& module, const Environment& environment);

/// What Node loads for this path, which may lack its extension or be a package's folder.
std::optional<Path> javascript_file(const Path& path);

}  // namespace jostle::learn::lexicon
