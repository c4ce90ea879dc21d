#include "compare/repeats.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/words.hpp"
#include "compare/echo/numbers.hpp"
#include "compare/echo/slots.hpp"
#include "json/number.hpp"
#include "json/parse.hpp"

namespace jostle::compare {
namespace {

using WordList = std::vector<std::string_view>;

/// As in `user-7` or `/orders/7`, where another spelling names something else.
bool is_part_of_a_name(std::string_view text, std::string_view number) {
  const std::string_view head = text.substr(0, static_cast<std::size_t>(number.data() - text.data()));
  return !head.empty() && (is_word_letter(head.back()) || head.back() == '-' || head.back() == '/');
}

void add_words(std::string_view text, WordList& words) {
  while (!text.empty()) {
    const auto size = static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_letter) - text.begin());
    if (size > 0) words.push_back(text.substr(0, size));
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
}

WordList words_in_names(const json::Document& document) {
  WordList words;
  for (json::TokenId id = json::root; id < document.size(); ++id) {
    if (document.kind(id) == json::Kind::key) add_words(document.content(id), words);
  }
  return words;
}

/// The first words that differ, if all that differs is that two neighbouring runs of words have changed places.
std::optional<TextPair> start_of_one_move(WordList before, WordList after) {
  if (before.size() != after.size() || before == after) return std::nullopt;
  while (before.back() == after.back()) {
    before.pop_back();
    after.pop_back();
  }
  const auto [ours, theirs] = std::ranges::mismatch(before, after);
  const TextPair start{*ours, *theirs};
  std::rotate(ours, std::find(ours, before.end(), *theirs), before.end());
  return before == after ? std::optional(start) : std::nullopt;
}

}  // namespace

bool repeats_number_spelling(TextPair inputs, TextPair outputs) {
  const WordList before = numbers_in(outputs.before);
  const WordList after = numbers_in(outputs.after);
  if (before == after || words_of(outputs.before) != words_of(outputs.after)) return false;
  WordList sent = numbers_in(inputs.after);
  std::ranges::sort(sent);
  return std::ranges::equal(before, after, [&](std::string_view usual, std::string_view now) {
    return usual == now || (is_number(usual) && is_number(now) && json::same_number(usual, now) &&
                            std::ranges::binary_search(sent, now) && !is_part_of_a_name(outputs.after, now));
  });
}

bool repeats_member_order(TextPair inputs, TextPair outputs) {
  const std::optional<json::Document> usual = json::try_parse(std::string(inputs.before)).document;
  const std::optional<json::Document> sent = json::try_parse(std::string(inputs.after)).document;
  if (!usual || !sent) return false;
  const WordList names = words_in_names(*usual);
  const std::optional<TextPair> moved = start_of_one_move(names, words_in_names(*sent));
  if (!moved) return false;

  WordList before;
  WordList after;
  add_words(outputs.before, before);
  add_words(outputs.after, after);
  const auto [ours, theirs] = std::ranges::mismatch(before, after);
  if (ours == before.end() || theirs == after.end() || *ours != moved->before || *theirs != moved->after) return false;
  const std::set<std::string_view> known_names(names.begin(), names.end());
  const bool values_stay = std::ranges::equal(before, after, [&](std::string_view was, std::string_view now) {
    return was == now || known_names.contains(was);
  });
  std::ranges::sort(before);
  std::ranges::sort(after);
  return !values_stay && before == after;
}

}  // namespace jostle::compare
