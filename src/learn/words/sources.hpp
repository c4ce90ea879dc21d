#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace jostle::learn {

/// Where a program's words are looked for.
struct WordSources {
  std::vector<std::string> command;  ///< Empty for a function, or a server that runs already.
  std::string cwd;
  std::vector<std::string> paths;  ///< Of `--words`: files, or folders of them.
};

struct SourceText {
  std::string_view text;
  bool is_binary;
  unsigned distance;  ///< How many imports lead to it from the program.
};

/// Reads the paths, the program's script or executable, and what those name, the nearest first and within bounds. It
/// passes over what cannot be found or read, and runs nothing.
void visit_sources(const WordSources& sources, const std::function<void(const SourceText&)>& visit);

}  // namespace jostle::learn
