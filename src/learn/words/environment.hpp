#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "learn/words/source.hpp"

namespace jostle::learn::lexicon {

/// Where a program looks for its files. Variables only ever lead to files: they never become words.
struct Environment {
  Path cwd;
  Path interpreter;                              ///< As it was found, since a link's folder tells which venv it is.
  std::vector<Path> script_folders;              ///< Of the scripts that the command starts.
  std::map<std::string, std::string> variables;  ///< Set on the way to the program. They hide our own.

  /// Empty if it is not set.
  std::string value_of(const std::string& variable) const;

  /// The folders in a variable such as PATH.
  std::vector<Path> folders_in(const std::string& variable) const;
};

/// `NAME` for `NAME=value`, and otherwise empty.
std::string assigned_variable(std::string_view word);

}  // namespace jostle::learn::lexicon
