#include "engine/steady_words.hpp"

#include <algorithm>
#include <utility>

#include "base/words.hpp"

namespace jostle::engine {

std::set<std::string> steady_words(std::string_view text) {
  std::string plain = lower_case(text.substr(0, 4096));
  std::ranges::replace_if(plain, [](char letter) { return !is_word_letter(letter) && letter != '-'; }, ' ');
  std::set<std::string> words;
  for (std::string& word : split(plain, " ")) {
    if (!word.empty() && word.find_first_of("0123456789") == std::string::npos) words.insert(std::move(word));
  }
  return words;
}

}  // namespace jostle::engine
