#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace jostle::api_description {

struct ShellCommand {
  std::uint64_t line = 1;
  std::vector<std::string> words;     ///< At least one.
  bool has_typographic_mark = false;  ///< An unquoted word starts with a curly quote or a long dash.
};

/// The commands of a script for bash or for cmd, as browsers write them and people type them. Nothing is expanded or
/// run. Linear. Throws Error with the name and line, and none of the text, for a quote that is left open.
std::vector<ShellCommand> shell_commands(std::string_view script, std::string_view name);

}  // namespace jostle::api_description
