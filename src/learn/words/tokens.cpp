#include "learn/words/tokens.hpp"

#include <algorithm>
#include <array>

#include "base/letters.hpp"
#include "base/words.hpp"

namespace jostle::learn::lexicon {
namespace {

constexpr auto long_signs = std::to_array<std::string_view>(
    {"===", "!==", "...", "==", "!=", "<=", ">=", "=>", "->", "?.", "::", "||", "&&", "??"});

bool is_name_letter(char letter) { return is_word_letter(letter) || letter == '$' || (letter & 0x80) != 0; }

class Lexer {
 public:
  Lexer(std::string_view text, Language language, std::vector<Token>& tokens)
      : rest_(text), language_(language), tokens_(tokens) {}

  void run() {
    while (!rest_.empty()) {
      const char first = rest_[0];
      if (is_name_letter(first)) {
        name_or_number();
      } else if (first <= ' ') {
        new_line_ = new_line_ || first == '\n';
        skip(1);
      } else if (first == '\\') {
        skip(2);
      } else if (!comment() && !string() && !pattern()) {
        sign();
      }
    }
  }

 private:
  void skip(std::size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); }
  Token last() const { return tokens_.empty() ? Token{} : tokens_.back(); }

  void add(Token::Kind kind, std::string_view text) {
    tokens_.push_back({text, kind, new_line_});
    new_line_ = false;
  }

  void name_or_number() {
    const bool number = is_digit(rest_[0]);
    const auto goes_on = [&](char letter) { return is_name_letter(letter) || (number && letter == '.'); };
    const std::string_view text(rest_.begin(), std::ranges::find_if_not(rest_, goes_on));
    add(number ? Token::Kind::number : Token::Kind::name, text);
    skip(text.size());
  }

  void sign() {
    const auto* const known = std::ranges::find_if(
        long_signs, [&](std::string_view each) { return rest_[0] == each[0] && rest_.starts_with(each); });
    const std::size_t size = known == long_signs.end() ? 1 : known->size();
    add(Token::Kind::sign, rest_.substr(0, size));
    skip(size);
  }

  bool comment() {
    const bool slashes = language_ == Language::javascript || language_ == Language::c_like;
    const bool php = language_ == Language::php;
    if ((slashes || php) && rest_.starts_with("/*")) return skip_block("*/");
    if (rest_.starts_with(R"(""")") || rest_.starts_with("'''")) return skip_block(rest_.substr(0, 3));
    const bool line = ((slashes || php) && rest_.starts_with("//")) || rest_.starts_with(slashes ? "#!" : "#");
    if (line) skip(rest_.find('\n'));
    return line;
  }

  bool skip_block(std::string_view end) {
    skip(rest_.find(end, end.size()));
    skip(end.size());
    return true;
  }

  /// Where the first letter comes again. Most strings end on their line, which limits the harm of a stray quote.
  std::size_t closing() const {
    std::size_t at = 1;
    while (at < rest_.size() && rest_[at] != rest_[0] && (rest_[at] != '\n' || rest_[0] == '`')) {
      at += rest_[at] == '\\' ? 2 : 1;
    }
    return std::min(at, rest_.size());
  }

  bool string() {
    const char quote = rest_[0];
    if (quote != '"' && quote != '\'' && quote != '`') return false;
    const std::size_t end = closing();
    if (!rest_.substr(end).starts_with(quote)) return false;
    const std::string_view content = rest_.substr(1, end - 1);
    const bool has_code = quote == '`' || (language_ == Language::python && last().is("f"));
    add(Token::Kind::string, content);
    if (has_code) interpolations(content);
    skip(end + 1);
    return true;
  }

  void interpolations(std::string_view content) {
    for (std::size_t open = content.find('{'); open != std::string_view::npos;) {
      const std::size_t close = content.find('}', open);
      if (close == std::string_view::npos) return;
      add(Token::Kind::sign, ";");
      Lexer(content.substr(open + 1, close - open - 1), language_, tokens_).run();
      open = content.find('{', close);
    }
  }

  /// A regular expression, whose quotes would otherwise put the rest of a minified line out of step.
  bool pattern() {
    if (rest_[0] != '/' || !last().is("(", ",", "=", ":", "!", "?", "||", "&&", "~", "return")) return false;
    add(Token::Kind::sign, "/");
    skip(closing() + 1);
    return true;
  }

  std::string_view rest_;
  Language language_;
  std::vector<Token>& tokens_;
  bool new_line_ = true;
};

}  // namespace

Tokens::Tokens(std::string_view text, Language language) {
  tokens_.reserve(text.size() / 5);
  Lexer(text, language, tokens_).run();
}

}  // namespace jostle::learn::lexicon
