#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/config_toml.hpp"
#include "cli/files/overwriting.hpp"
#include "cli/run_check.hpp"

namespace jostle::cli {

/// Options from the command line, by name, which take the place of the file's keys.
using Overrides = std::map<std::string, std::vector<std::string>>;

/// A jostle.toml. Every Error names the file, the line and the key.
class Config {
 public:
  /// The table `[command.name]`.
  struct Check {
    std::string command;
    std::string name;
    TomlNode table;
  };

  /// Refuses unknown keys, wherever they are.
  explicit Config(std::string path);

  const std::string& path() const { return path_; }
  const std::vector<Check>& checks() const { return checks_; }

  /// Call it in the file's folder, to which its paths are relative. Starts nothing.
  PreparedCheck prepare(const Check& check, const Overrides& overrides) const;

  /// How to report the run as a whole. Its paths are relative to the working directory.
  Output output(const Overrides& overrides) const;

  /// Those of all checks, relative to the working directory.
  std::vector<std::string> findings_folders() const;

  /// Likewise. It passes over mistakes, which matter only in the checks that run.
  CheckInputs inputs() const;

 private:
  void add_checks(const TomlNode& tables, const Command& command);
  const TomlNode* setting(const Check& check, const std::string& key) const;
  std::string where(const TomlNode& node) const;

  /// Does the work, and puts the node's place in front of any Error.
  void at(const TomlNode& node, const std::function<void()>& work) const;

  std::string path_;
  TomlNode root_;
  std::vector<Check> checks_;
};

}  // namespace jostle::cli
