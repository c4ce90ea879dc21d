#include "engine/steady_words.hpp"

#include <algorithm>
#include <utility>

#include "base/words.hpp"

namespace jostle::engine {

std::set<std::string> steady_words(std::string_view text) {
  constexpr std::size_t most_read_bytes = 4096;
  std::string plain = lower_case(text.substr(0, most_read_bytes));
  std::ranges::replace_if(plain, [](char letter) { return !is_word_letter(letter) && letter != '-'; }, ' ');
  std::set<std::string> words;
  for (std::string& word : split(plain, " ")) {
    if (!word.empty() && word.find_first_of("0123456789") == std::string::npos) words.insert(std::move(word));
  }
  return words;
}

}  // namespace jostle::engine
