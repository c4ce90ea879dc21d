#include "cli/command.hpp"

#include "base/format.hpp"
#include "base/words.hpp"

namespace jostle::cli {

Option list_option(const char* group, const char* name, const char* value, const char* help,
                   std::vector<std::string>& list) {
  const auto add = [&list](const std::string& item) { list.push_back(item); };
  return {.name = name, .value = value, .help = help, .set = add, .repeatable = true, .group = group};
}

std::string folder_value(const std::string& text) {
  if (text.empty()) fail("expected a folder");
  return text;
}

std::string nonempty_value(const std::string& text) {
  if (text.empty()) fail("the value is empty");
  return text;
}

std::vector<std::string> flags_of(const Option& option) {
  std::vector<std::string> flags{"--" + option.name};
  if (!option.alias.empty()) flags.push_back(option.alias);
  return flags;
}

std::vector<std::string> groups_of(const Command& command) {
  std::vector<std::string> groups;
  for (const Option& option : command.options) add_once(groups, option.group);
  return groups;
}

}  // namespace jostle::cli
