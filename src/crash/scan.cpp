#include "crash/scan.hpp"

#include <vector>

#include "base/letters.hpp"
#include "base/text.hpp"

namespace jostle::crash {
namespace {

bool starts_name(char byte) { return is_letter(byte) || byte == '_'; }

bool is_plain_word(std::string_view word) {
  return !word.empty() && starts_name(word[0]) &&
         std::ranges::all_of(word, [](char byte) { return starts_name(byte) || holds(":-'", {&byte, 1}); });
}

}  // namespace

bool is_class_name(std::string_view text) {
  return !text.empty() && starts_name(text[0]) &&
         std::ranges::all_of(text, [](char byte) { return is_word_letter(byte) || holds(".:$\\<>+`", {&byte, 1}); });
}

std::string gist(std::string_view message) {
  constexpr std::size_t most_words = 8;
  std::vector<std::string> words;
  for (message = before(message, "\n"); !message.empty() && words.size() < most_words; message = after(message, " ")) {
    const std::string_view word = before(message, " ");
    if (starts_with_any(word, {"'", "\"", "`", "(", "{"})) break;
    const std::string_view bare = word.substr(0, word.find_last_not_of(",.:;") + 1);
    if (is_plain_word(bare)) words.emplace_back(bare);
    // One word and a colon name who is speaking, and the message is still to come.
    if (bare.size() < word.size() && words.size() > 1) break;
  }
  return joined(words, " ");
}

}  // namespace jostle::crash
