#include "compare/repeats.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/letters.hpp"
#include "base/words.hpp"
#include "compare/echo/numbers.hpp"
#include "compare/echo/slots.hpp"
#include "json/number.hpp"
#include "json/parse.hpp"

namespace jostle::compare {
namespace {

using WordList = std::vector<std::string_view>;
using WordSet = std::set<std::string_view>;

/// As in `user-7`, `/orders/7`, `7.json` or `http://shop:7`, where another spelling names something else.
bool is_part_of_a_name(std::string_view text, std::string_view number) {
  const std::string_view head = text.substr(0, static_cast<std::size_t>(number.data() - text.data()));
  const std::string_view tail = text.substr(head.size() + number.size());
  const std::string_view word = head.substr(head.find_last_of(" \t\n\"',") + 1);
  const bool has_prefix = !word.empty() && (is_word_letter(word.back()) || word.ends_with('-') || word.ends_with('/'));
  const bool has_extension = tail.size() > 1 && tail[0] == '.' && is_letter(tail[1]);
  const bool is_in_url = word.find("://") != std::string_view::npos;
  return has_prefix || is_in_url || has_extension || tail.starts_with('/') || tail.starts_with('_');
}

WordList words_in(std::string_view text) {
  WordList words;
  while (!text.empty()) {
    const auto size = static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_letter) - text.begin());
    if (size > 0) words.push_back(text.substr(0, size));
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return words;
}

/// The first token at which two documents differ, if it is a member's name in both.
std::optional<json::TokenId> first_other_name(const json::Document& usual, const json::Document& sent) {
  for (json::TokenId id = json::root; id < usual.size() && usual.size() == sent.size(); ++id) {
    if (usual.kind(id) != sent.kind(id)) break;
    if (usual.kind(id) == json::Kind::key && usual.text(id) != sent.text(id)) return id;
  }
  return std::nullopt;
}

void add_words(std::string_view text, WordSet& words) {
  for (const std::string_view word : words_in(text)) words.insert(word);
}

WordList sorted_words(WordList words) {
  std::ranges::sort(words);
  return words;
}

}  // namespace

bool differ_in_number_spelling(TextPair outputs) {
  const WordList before = numbers_in(outputs.before);
  const WordList after = numbers_in(outputs.after);
  if (before == after || words_of(outputs.before) != words_of(outputs.after)) return false;
  return std::ranges::equal(before, after, [&](std::string_view usual, std::string_view now) {
    return usual == now || (is_number(usual) && is_number(now) && json::same_number(usual, now) &&
                            !is_part_of_a_name(outputs.after, now));
  });
}

bool repeats_member_order(TextPair inputs, TextPair outputs) {
  const std::optional<json::Document> usual = json::try_parse(std::string(inputs.before)).document;
  const std::optional<json::Document> sent = json::try_parse(std::string(inputs.after)).document;
  if (!usual || !sent) return false;
  const std::optional<json::TokenId> name = first_other_name(*usual, *sent);
  if (!name) return false;
  WordSet moved_names;
  add_words(usual->content(*name), moved_names);
  add_words(sent->content(*name), moved_names);
  WordSet all_names;
  for (json::TokenId id = json::root; id < usual->size(); ++id) {
    if (usual->kind(id) == json::Kind::key) add_words(usual->content(id), all_names);
  }
  const auto moved_names_in = [&](WordList words) {
    std::erase_if(words, [&](std::string_view word) { return !moved_names.contains(word); });
    return words;
  };
  const auto values_in = [&](WordList words) {
    std::erase_if(words, [&](std::string_view word) { return all_names.contains(word); });
    return words;
  };

  const WordList before = words_in(outputs.before);
  const WordList after = words_in(outputs.after);
  // Names may come more often, as where a table gets a second heading.
  const bool has_same_words = std::ranges::includes(sorted_words(after), sorted_words(before)) &&
                              values_in(after).size() == values_in(before).size();
  // The name of an object or array stands for all of it, but plain values that show have to go with their names.
  const json::TokenId value = *name + 1;
  const auto shows = [&](const json::Document& document) {
    const WordList own = document[value].is_container() ? WordList() : words_in(document.text(value));
    return !own.empty() && std::ranges::count(before, own.front()) > 0;
  };
  const bool must_values_move = shows(*usual) && shows(*sent) && usual->text(value) != sent->text(value);
  return has_same_words && moved_names_in(before) != moved_names_in(after) &&
         (!must_values_move || values_in(before) != values_in(after));
}

}  // namespace jostle::compare
