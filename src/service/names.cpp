#include "service/names.hpp"

#include <algorithm>
#include <utility>

#include "base/letters.hpp"
#include "base/words.hpp"

namespace jostle::service {

NameWords words_in_name(std::string_view name) {
  NameWords words(1);
  for (std::size_t at = 0; at < name.size(); ++at) {
    const bool is_separator =
        name[at] == '_' || (!is_word_letter(name[at]) && static_cast<unsigned char>(name[at]) < 0x80);
    const bool starts_word = at > 0 && is_upper(name[at]) && !is_upper(name[at - 1]);
    if ((is_separator || starts_word) && !words.back().empty()) words.emplace_back();
    if (!is_separator) words.back() += lower_case(name.substr(at, 1));
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string stem_of(std::string word) {
  if (word == "people") return "person";
  while (word.size() > 2 && (word.ends_with('s') || word.ends_with('e'))) word.pop_back();
  if (word.ends_with('i')) word.back() = 'y';
  return word;
}

std::string stems_in_name(std::string_view name) {
  std::string stems;
  for (std::string& word : words_in_name(name)) stems += stem_of(std::move(word));
  return stems;
}

bool has_any_word(const NameWords& words, std::initializer_list<std::string_view> wanted) {
  return std::ranges::find_first_of(words, wanted) != words.end();
}

bool names_a_birth(std::string_view name) {
  return has_any_word(words_in_name(name), {"birth", "born", "dob", "birthday", "birthdate"});
}

bool names_a_change(std::string_view name) {
  const NameWords words = words_in_name(name);
  const auto starts_with_verb = [](const std::string& word) {
    return word.starts_with("delete") || word.starts_with("remove");
  };
  return std::ranges::any_of(words, starts_with_verb) ||
         has_any_word(words, {"archive",  "cancel",  "clear",     "config",      "configuration", "deactivate",
                              "destroy",  "disable", "drop",      "edit",        "flush",         "kill",
                              "logout",   "modify",  "password",  "preferences", "prune",         "purge",
                              "reload",   "rename",  "reset",     "restart",     "revoke",        "settings",
                              "shutdown", "stop",    "terminate", "truncate",    "update",        "wipe"});
}

}  // namespace jostle::service
