#include "mutate/relations/names.hpp"

#include <algorithm>
#include <array>

#include "base/letters.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace jostle::mutate {
namespace {

constexpr std::string_view id_words = "id uid uuid guid pk";
constexpr std::string_view label_words = "name key slug sku code";
constexpr std::string_view relative_words =
    "parent parents child children next prev previous left right needs depends dependencies deps requires extends";
constexpr std::string_view end_words = "from to source target src dst";
constexpr std::string_view reference_suffixes = "id ids index indexes indices idx ref refs";
constexpr auto counterpart_words = std::to_array<std::string_view>(
    {"min max minimum maximum", "start begin end stop finish", "from since to until", "first last",
     "low lower lo high upper hi", "gt gte lt lte", "before after", "old new", "open close", "left right", "top bottom",
     "width height", "rows columns cols", "source src target dst", "offset limit", "created updated modified expires",
     "used total"});

/// The last word that says what is meant, and not how it is referred to.
std::string subject_of_name(std::string_view name) {
  std::vector<std::string> words = words_of_name(name);
  if (words.size() > 1 && among(words.back(), reference_suffixes)) words.pop_back();
  return words.back();
}

}  // namespace

std::vector<std::string> words_of_name(std::string_view name) {
  constexpr std::size_t longest_name = 64;
  std::string spaced;
  char before = ' ';
  for (const char byte : name.substr(0, longest_name)) {
    if (is_upper(byte) && is_lower(before)) spaced += ' ';
    spaced += is_word_letter(byte) && byte != '_' ? byte : ' ';
    before = byte;
  }
  return split(lower_case(trimmed(spaced)), " ");
}

IdName id_name_of(std::string_view name) {
  const std::vector<std::string> words = words_of_name(name);
  if (words.size() > 1) return among(words.back(), reference_suffixes) ? IdName::qualified : IdName::other;
  if (among(words[0], id_words)) return IdName::id;
  return among(words[0], label_words) ? IdName::label : IdName::other;
}

bool names_a_relative(std::string_view name) {
  return std::ranges::any_of(words_of_name(name), [](const auto& word) { return among(word, relative_words); });
}

bool names_an_end(std::string_view name) { return among(subject_of_name(name), end_words); }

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
        std::ranges::find_if(counterpart_words, [&](std::string_view list) { return among(word, list); });
    if (row == counterpart_words.end()) continue;
    word = *row;
    return joined(words, "_");
  }
  return {};
}

}  // namespace jostle::mutate
