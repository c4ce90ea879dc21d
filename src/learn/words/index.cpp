#include "learn/words/index.hpp"

#include <algorithm>

#include "base/words.hpp"

namespace jostle::learn {
namespace {

constexpr std::size_t longest_word = 32;
constexpr std::size_t most_words = 200'000;
constexpr std::size_t most_uses = 2'000'000;

/// What code says of its own language, and not of its data.
constexpr std::string_view language_words =
    " prototype constructor exports length else try finally case self this __esModule __main__ __name__ "
    "undefined function use strict utf8 utf-8 stdin stdout stderr argv env ";

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool is_quote(char byte) { return byte == '"' || byte == '\'' || byte == '`'; }

bool is_of_the_language(std::string_view word) {
  const std::size_t at = language_words.find(word);
  return at != std::string_view::npos && language_words[at - 1] == ' ' && language_words[at + word.size()] == ' ';
}

std::size_t end_of_word(std::string_view text, std::size_t at, bool with_dashes) {
  while (at < text.size() && (is_word_letter(text[at]) || (with_dashes && text[at] == '-'))) ++at;
  return at;
}

/// For a word outside quotes.
Uses use_between(std::string_view before, std::string_view word, std::string_view after) {
  if (is_digit(word.front())) {
    const bool is_whole = !before.ends_with('.') && !after.starts_with('.') && std::ranges::all_of(word, is_digit);
    return is_whole && word.size() <= 10 && (word.size() == 1 || word.front() != '0') ? use_as_number : 0;
  }
  if (after.starts_with('(') || before.ends_with('/') || after.starts_with('/') || after.starts_with("://")) return 0;
  const bool is_selected = (before.ends_with('.') && !before.ends_with("..")) || before.ends_with("->");
  return is_selected || after.starts_with(": ") || after.starts_with("?:") ? use_as_member : 0;
}

}  // namespace

bool is_identifier(std::string_view text) {
  if (text.starts_with('$') || text.starts_with('@')) text.remove_prefix(1);
  return !text.empty() && text.size() <= longest_word && text.front() != '-' && !is_digit(text.front()) &&
         end_of_word(text, 0, true) == text.size() && std::ranges::count_if(text, is_digit) <= 3;
}

std::span<const std::uint32_t> WordIndex::places_of(std::string_view text) const {
  const auto found = numbers_.find(text);
  return found == numbers_.end() ? std::span<const std::uint32_t>() : words_[found->second].places;
}

void WordIndex::add_use(std::string_view text, Uses kind) {
  if (kind == 0 || uses_.size() == most_uses) return;
  if (kind != use_as_number && (!is_identifier(text) || is_of_the_language(text))) return;
  auto found = numbers_.find(text);
  if (found == numbers_.end()) {
    if (words_.size() == most_words) return;
    found = numbers_.emplace(text, static_cast<std::uint32_t>(words_.size())).first;
    words_.push_back({std::string(text)});
  }
  words_[found->second].places.push_back(static_cast<std::uint32_t>(uses_.size()));
  uses_.push_back({found->second, static_cast<std::uint16_t>(weights_.size() - 1), kind});
}

void WordIndex::add_code(std::string_view text) {
  // A word inside a longer string may be a piece of a path, an address or a command.
  char open_quote = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char byte = text[at];
    if (is_quote(byte) && at + 1 < text.size()) {
      const std::size_t end = end_of_word(text, at + 2, true);
      // A tag of Go goes on with options.
      if (end < text.size() && (text[end] == byte || text.substr(end, 2) == ",o")) {
        const bool is_key = at > 0 && text[at - 1] == '[' && text.substr(end + 1, 1) == "]";
        add_use(text.substr(at + 1, end - at - 1),
                is_key || text.substr(end + 1, 1) == ":" ? use_as_member : use_in_quotes);
        at = end + 1;
        continue;
      }
    }
    if (byte == '\n' || (byte != '`' && is_quote(byte) && (open_quote == 0 || open_quote == byte)))
      open_quote = byte == '\n' || open_quote != 0 ? '\0' : byte;
    const std::size_t end = end_of_word(text, at, false);
    const std::string_view word = text.substr(at, end - at);
    if (!word.empty() && open_quote == 0) add_use(word, use_between(text.substr(0, at), word, text.substr(end)));
    at = std::max(end, at + 1);
  }
}

/// Symbols and the names of sections start with an underscore or a dot.
void WordIndex::add_binary(std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const std::size_t end = end_of_word(bytes, at, true);
    const std::string_view word = bytes.substr(at, end - at);
    const bool is_whole = at > 0 && bytes[at - 1] == '\0' && end < bytes.size() && bytes[end] == '\0';
    if (is_whole && word.size() > 2 && word.front() != '_') add_use(word, use_in_quotes);
    // Rust and Go end no string with a NUL, but Go keeps its tags.
    if (word == "json" && bytes.substr(end, 2) == ":\"")
      add_use(bytes.substr(end + 2, end_of_word(bytes, end + 2, true) - end - 2), use_as_member);
    at = end;
  }
}

void WordIndex::add(const SourceText& source) {
  weights_.push_back(1 / (1 + (source.distance / 4.0)));
  source.is_binary ? add_binary(source.text) : add_code(source.text);
}

}  // namespace jostle::learn
