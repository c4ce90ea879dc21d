#include "learn/words/environment.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/words.hpp"

namespace jostle::learn::lexicon {

std::string Environment::value_of(const std::string& variable) const {
  if (const auto found = variables.find(variable); found != variables.end()) return found->second;
  const char* const value = std::getenv(variable.c_str());
  return value == nullptr ? "" : value;
}

std::vector<Path> Environment::folders_in(const std::string& variable) const {
  std::vector<Path> folders;
  for (const std::string& folder : split(value_of(variable), Path::preferred_separator == '/' ? ":" : ";")) {
    if (!folder.empty()) folders.push_back(cwd / folder);
  }
  return folders;
}

std::string assigned_variable(std::string_view word) {
  const std::string_view name(word.begin(), std::ranges::find_if_not(word, is_word_letter));
  return std::string(word.substr(name.size()).starts_with('=') ? name : "");
}

}  // namespace jostle::learn::lexicon
