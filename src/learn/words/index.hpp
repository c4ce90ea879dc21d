#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "learn/words/sources.hpp"

namespace jostle::learn {

/// How a word is used, as bits.
using Uses = std::uint8_t;
inline constexpr Uses use_as_member = 1;  ///< `a.word`, `word: 1`, `a["word"]`.
inline constexpr Uses use_in_quotes = 2;  ///< The whole of a string.
inline constexpr Uses use_as_number = 4;

/// Short, and with nothing of a path, an address, a command line or a secret.
bool is_identifier(std::string_view text);

/// The words of some sources that could be a member's name or value, in their order. It knows no language's grammar.
class WordIndex {
 public:
  struct Use {
    std::uint32_t word;
    std::uint16_t file;
    Uses kind;
  };

  void add(const SourceText& source);

  std::size_t size() const { return words_.size(); }
  const std::string& text_of(std::uint32_t word) const { return words_[word].text; }
  std::span<const Use> uses() const { return uses_; }
  double weight_of(const Use& use) const { return weights_[use.file]; }

  /// Into uses().
  std::span<const std::uint32_t> places_of(std::string_view text) const;

 private:
  struct Word {
    std::string text;
    std::vector<std::uint32_t> places;
  };

  void add_use(std::string_view text, Uses kind);
  void add_code(std::string_view text);
  void add_binary(std::string_view bytes);

  std::map<std::string, std::uint32_t, std::less<>> numbers_;
  std::vector<Word> words_;
  std::vector<Use> uses_;
  std::vector<double> weights_;  ///< For each file.
};

}  // namespace jostle::learn
