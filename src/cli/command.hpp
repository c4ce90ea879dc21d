#pragma once

#include <functional>
#include <string>
#include <vector>

// The one definition of commands and their options. The command line, --help and jostle.toml are derived from it.
namespace jostle::cli {

inline constexpr int exit_passed = 0;
inline constexpr int exit_found = 1;
inline constexpr int exit_not_tested = 2;

struct Option {
  std::string name;   ///< Without dashes.
  std::string value;  ///< What --help calls its value, such as FILE or text|json. Empty for a switch.
  std::string help;
  std::function<void(const std::string&)> set;  ///< Throws Error for a bad value; the caller adds the option's name.
  bool repeatable = false;
  std::string alias;  ///< Another name, with its dashes.
  std::string group = "Options";
};

/// An option that may be repeated, and adds each value to a list that outlives it.
Option list_option(const char* group, const char* name, const char* value, const char* help,
                   std::vector<std::string>& list);

/// The value, for an option that takes a folder. Throws Error if it is empty, as from a shell variable that was not
/// set.
std::string folder_value(const std::string& text);

/// The same for any other value.
std::string nonempty_value(const std::string& text);

/// The name and the alias, with their dashes.
std::vector<std::string> flags_of(const Option& option);

/// What is left of a command line when the options are set.
struct Arguments {
  std::vector<std::string> operands;
  std::vector<std::string> program;  ///< Everything after the first `--`, untouched.
};

/// A command line before any option is read, split at the first `--`.
struct RawArguments {
  std::vector<std::string> words;
  std::vector<std::string> after_dashes;
};

struct PreparedCheck;

struct Command {
  std::string name;
  std::string summary;
  std::string usage;  ///< What follows the name, such as `FILE [options]`.
  std::string example;
  bool takes_program = false;
  std::vector<Option> options;
  std::vector<std::string> common;           ///< The options that --help shows first, in this order.
  std::string operands_key = "fixtures";     ///< What jostle.toml calls a check's operands. Empty if it has none.
  std::function<int(const Arguments&)> run;  ///< Returns the exit status. It owns the settings that the options set.
  /// Only for a command that can be a check in jostle.toml; see make_check().
  std::function<PreparedCheck(const Arguments&)> prepare;
  /// Only for a command that writes reports. It comes before the options are read, since they may be wrong.
  std::function<void(const RawArguments&)> remove_old_reports;
};

/// The groups of its options, in the order in which they first appear.
std::vector<std::string> groups_of(const Command& command);

}  // namespace jostle::cli
