#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "learn/words/source.hpp"

namespace jostle::learn::lexicon {

struct Token {
  enum class Kind : std::uint8_t { sign, name, string, number };

  std::string_view text;  ///< Of a string, without its quotes.
  Kind kind = Kind::sign;
  bool starts_line = false;

  bool is_name() const { return kind == Kind::name; }
  bool is_string() const { return kind == Kind::string; }

  /// Whether it is one of these signs or names.
  template <typename... Texts>
  bool is(const Texts&... texts) const {
    return !is_string() && ((text == std::string_view(texts)) || ...);
  }
};

/// Source text in any common language, cut up well enough to tell how a word is used. Comments are left out.
class Tokens {
 public:
  /// The text must outlive this. Linear.
  Tokens(std::string_view text, Language language);

  std::size_t size() const { return tokens_.size(); }

  /// An empty sign beyond either end, so that a caller may look around freely.
  Token operator[](std::size_t at) const { return at < tokens_.size() ? tokens_[at] : Token{}; }

 private:
  std::vector<Token> tokens_;
};

}  // namespace jostle::learn::lexicon
