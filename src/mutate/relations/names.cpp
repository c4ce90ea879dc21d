#include "mutate/relations/names.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.hpp"
#include "base/words.hpp"

namespace jostle::mutate {
namespace {

// Each list has a space before and after every word.
constexpr std::string_view id_words = " id uid uuid guid pk ";
constexpr std::string_view label_words = " name key slug sku code ";
constexpr std::string_view relative_words =
    " parent parents child children next prev previous left right needs depends dependencies deps requires extends ";
constexpr std::string_view end_words = " from to source target src dst ";
constexpr std::string_view reference_suffixes = " id ids index indexes indices idx ref refs ";
constexpr auto counterpart_words = std::to_array<std::string_view>(
    {" min max minimum maximum ", " start begin end stop finish ", " from since to until ", " first last ",
     " low lower lo high upper hi ", " gt gte lt lte ", " before after ", " old new ", " open close ", " left right ",
     " top bottom ", " width height ", " rows columns cols ", " source src target dst ", " offset limit ",
     " created updated modified expires ", " used total "});

bool is_listed(std::string_view list, const std::string& word) {
  return list.find(' ' + word + ' ') != std::string_view::npos;
}

/// In lower case. There is at least one, which may be empty.
std::vector<std::string> words_of_name(std::string_view name) {
  constexpr std::size_t longest_name = 64;
  std::string spaced;
  char before = ' ';
  for (const char byte : name.substr(0, longest_name)) {
    if (byte >= 'A' && byte <= 'Z' && before >= 'a' && before <= 'z') spaced += ' ';
    spaced += is_word_letter(byte) && byte != '_' ? byte : ' ';
    before = byte;
  }
  return split(lower_case(trimmed(spaced)), " ");
}

/// The last word that says what is meant, and not how it is referred to.
std::string subject_of_name(std::string_view name) {
  std::vector<std::string> words = words_of_name(name);
  if (words.size() > 1 && is_listed(reference_suffixes, words.back())) words.pop_back();
  return words.back();
}

}  // namespace

IdName id_name_of(std::string_view name) {
  const std::vector<std::string> words = words_of_name(name);
  if (words.size() > 1) return is_listed(reference_suffixes, words.back()) ? IdName::qualified : IdName::other;
  if (is_listed(id_words, words[0])) return IdName::id;
  return is_listed(label_words, words[0]) ? IdName::label : IdName::other;
}

bool names_a_relative(std::string_view name) {
  return std::ranges::any_of(words_of_name(name), [](const auto& word) { return is_listed(relative_words, word); });
}

bool names_an_end(std::string_view name) { return is_listed(end_words, subject_of_name(name)); }

bool names_entry_of(std::string_view name, std::string_view list) {
  std::string stem = subject_of_name(name);
  if (stem.ends_with('y') || stem.ends_with('s')) stem.pop_back();
  const std::string plural = subject_of_name(list);
  return stem.size() >= 3 && plural.starts_with(stem) && plural.size() <= stem.size() + 3;
}

std::string counterpart_key(std::string_view name) {
  std::vector<std::string> words = words_of_name(name);
  for (std::string& word : words) {
    const auto* const row =
        std::ranges::find_if(counterpart_words, [&](std::string_view list) { return is_listed(list, word); });
    if (row == counterpart_words.end()) continue;
    word = *row;
    return joined(words, "_");
  }
  return {};
}

}  // namespace jostle::mutate
