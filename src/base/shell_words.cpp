#include "base/shell_words.hpp"

#include <filesystem>

#include "base/format.hpp"
#include "base/text.hpp"

namespace jostle {
namespace {

bool is_one_of(char letter, std::string_view letters) { return letters.find(letter) != std::string_view::npos; }

constexpr bool paths_have_backslashes = std::filesystem::path::preferred_separator == '\\';

class Splitter {
 public:
  explicit Splitter(std::string_view line) : line_(line), rest_(line) {}

  std::vector<std::string> words() {
    std::vector<std::string> found;
    while (!rest_.empty()) {
      if (rest_.starts_with("\\\n")) {
        rest_.remove_prefix(2);
      } else if (at_blank()) {
        take();
      } else {
        found.push_back(word());
      }
    }
    return found;
  }

 private:
  bool at_blank() const { return is_one_of(rest_.front(), " \t\n"); }

  /// Whether the backslash that was just taken escapes the next letter.
  bool escapes() const { return !paths_have_backslashes || (!rest_.empty() && is_one_of(rest_.front(), "\"'")); }

  char take() {
    if (rest_.empty()) fail("a quote or backslash is left open in {}", shell_word(line_));
    const char letter = rest_.front();
    rest_.remove_prefix(1);
    return letter;
  }

  std::string word() {
    std::string out;
    while (!rest_.empty() && !at_blank()) {
      const char letter = take();
      if (letter == '\'') {
        for (char quoted = take(); quoted != '\''; quoted = take()) out += quoted;
      } else if (letter == '"') {
        append_double_quoted(out);
      } else if (letter == '\\' && escapes()) {
        append_escaped(out);
      } else {
        out += plain(letter, "|&;<>()`");
      }
    }
    return out;
  }

  void append_double_quoted(std::string& out) {
    for (char letter = take(); letter != '"'; letter = take()) {
      if (letter == '\\' && escapes() && !rest_.empty() && is_one_of(rest_.front(), "$`\"\\\n")) {
        append_escaped(out);
      } else {
        out += plain(letter, "`");
      }
    }
  }

  void append_escaped(std::string& out) {
    if (const char letter = take(); letter != '\n') out += letter;
  }

  /// Passing `a | b` on as three words would run something else than was meant.
  char plain(char letter, std::string_view special) const {
    const bool expands = letter == '$' && !rest_.empty() && !is_one_of(rest_.front(), " \t\n\"/");
    if (expands || is_one_of(letter, special)) {
      fail("'{}' needs a shell, and none is run; escape it, or write sh -c {}", letter, shell_word(line_));
    }
    return letter;
  }

  std::string_view line_;
  std::string_view rest_;
};

}  // namespace

std::vector<std::string> split_words(std::string_view line) {
  std::vector<std::string> words = Splitter(line).words();
  if (words.empty()) fail("expected a command");
  return words;
}

}  // namespace jostle
