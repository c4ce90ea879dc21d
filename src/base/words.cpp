#include "base/words.hpp"

#include <algorithm>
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

std::vector<std::string> split(std::string_view text, std::string_view separator) {
  std::vector<std::string> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.emplace_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + separator.size());
  }
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  std::size_t found = text.find(from);
  if (found == std::string::npos) return text;
  std::string out;
  std::size_t done = 0;
  for (; found != std::string::npos; found = text.find(from, done)) {
    out.append(text, done, found - done).append(to);
    done = found + from.size();
  }
  out.append(text, done);
  return out;
}

void add_once(std::vector<std::string>& list, std::string_view text) {
  if (std::ranges::find(list, text) == list.end()) list.emplace_back(text);
}

std::string lower_case(std::string_view text) {
  std::string out(text);
  for (char& letter : out) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return out;
}

std::string upper_case(std::string_view text) {
  std::string out(text);
  for (char& letter : out) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return out;
}

bool is_word_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
         letter == '_';
}

std::string_view trimmed(std::string_view text, std::string_view padding) {
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

}  // namespace jostle
