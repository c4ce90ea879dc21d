#include "api_description/recording/shell.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "base/format.hpp"
#include "base/letters.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "base/words.hpp"

namespace jostle::api_description {
namespace {

/// Before its first apostrophe, a line for cmd has a caret or a doubled quote where one for bash has neither.
bool is_line_for_cmd(std::string_view line) {
  const std::string_view start = line.substr(0, std::min(line.find(" '"), line.find(" $'")));
  const auto has = [&](std::string_view mark) { return start.find(mark) != std::string_view::npos; };
  return trimmed(start).ends_with('^') || has(" ^\"") || has("\"^{") || has("\"^[") || has("{\"\"");
}

/// Word processors and blogs put these in place of `'`, `"` and `--`.
bool starts_with_typographic_mark(std::string_view text) {
  return !text.empty() && std::u32string_view(U"\u2018\u201c\u2013\u2014").find(decode_utf8(text).code) != text.npos;
}

class ScriptReader {
 public:
  ScriptReader(std::string_view script, std::string_view name)
      : script_(replaced(replaced(std::string(script), "\r\n", "\n"), "\r", "\n")), rest_(script_), name_(name) {}

  std::vector<ShellCommand> read() {
    while (!rest_.empty()) {
      const std::size_t start = script_.size() - rest_.size();
      command_.line = line_;
      if (is_line_for_cmd(rest_.substr(0, rest_.find('\n')))) {
        read_cmd_line();
      } else {
        read_bash_line();
      }
      end_command();
      const std::string_view read = std::string_view(script_).substr(start, script_.size() - rest_.size() - start);
      line_ += static_cast<std::uint64_t>(std::ranges::count(read, '\n'));
    }
    return std::move(commands_);
  }

 private:
  bool take(std::string_view expected) {
    const bool is_there = rest_.starts_with(expected);
    if (is_there) rest_.remove_prefix(expected.size());
    return is_there;
  }

  char take_quoted() {
    if (rest_.empty()) fail("{}:{}: a quote in this command is never closed", visible(name_), line_);
    const char byte = rest_.front();
    rest_.remove_prefix(1);
    return byte;
  }

  /// After the mark that continues a line. Editors and web pages leave blanks there.
  bool take_line_end() {
    const std::size_t end = std::min(rest_.find_first_not_of(" \t"), rest_.size());
    if (end < rest_.size() && rest_[end] != '\n') return false;
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    return true;
  }

  std::string& word() {
    if (!is_in_word_) command_.words.emplace_back();
    is_in_word_ = true;
    return command_.words.back();
  }

  void end_command() {
    is_in_word_ = false;
    for (; !output_files_.empty(); output_files_.pop_back()) {
      if (output_files_.back() < std::ssize(command_.words))
        command_.words.erase(command_.words.begin() + output_files_.back());
    }
    if (!command_.words.empty()) commands_.push_back(std::exchange(command_, {.line = line_}));
  }

  void add_unquoted(char byte, std::string_view separators) {
    if (byte == ' ' || byte == '\t') {
      is_in_word_ = false;
    } else if (separators.find(byte) != std::string_view::npos) {
      end_command();
    } else {
      word() += byte;
    }
  }

  bool is_at_start_of_line() const {
    const std::string_view before = std::string_view(script_).substr(0, script_.size() - rest_.size());
    const std::size_t last = before.find_last_not_of(" \t");
    return last == std::string_view::npos || before[last] == '\n';
  }

  /// Within a word, `>` may end a placeholder such as `<id>`. At the start of a line, it is a prompt.
  bool take_redirection() {
    if (is_in_word_) return false;
    if (is_at_start_of_line()) return take(">");
    if (!take(">") && !take("1>") && !take("2>") && !take("&>")) return false;
    if (!take(">")) take("&");
    output_files_.push_back(std::ssize(command_.words));
    return true;
  }

  void read_bash_line() {
    while (!rest_.empty() && !take("\n")) {
      if (take("\\")) {
        if (!take_line_end()) word() += take_quoted();
      } else if (take("'")) {
        for (std::string& text = word(); !take("'");) text += take_quoted();
      } else if (take("$'")) {
        read_c_string(word());
      } else if (take("\"")) {
        read_double_quoted(word());
      } else if (!is_in_word_ && take("#")) {
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
      } else if (take("\xC2\xA0")) {
        is_in_word_ = false;  // Web pages indent with no-break spaces.
      } else if (!take_redirection()) {
        if (!is_in_word_ && starts_with_typographic_mark(rest_)) command_.has_typographic_mark = true;
        add_unquoted(take_quoted(), ";&|");
      }
    }
  }

  void read_double_quoted(std::string& text) {
    while (!take("\"")) {
      if (take("\\\n")) continue;
      if (rest_.size() > 1 && rest_[0] == '\\' && std::string_view("\\\"$`").find(rest_[1]) != std::string_view::npos)
        take("\\");
      text += take_quoted();
    }
  }

  std::optional<std::uint32_t> take_number(std::size_t most_digits, int base) {
    const std::string_view digits = rest_.substr(0, most_digits);
    if (digits.empty()) return std::nullopt;
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(&digits.front(), &digits.back() + 1, value, base);
    if (error != std::errc()) return std::nullopt;
    rest_.remove_prefix(static_cast<std::size_t>(end - &digits.front()));
    return value;
  }

  /// Firefox writes U+0080 to U+00FF as `\xE9`, and what lies beyond U+FFFF as two surrogates.
  void read_numbered_escape(char kind, std::string& text, std::vector<std::size_t>& high_bytes) {
    std::uint32_t code = take_number(kind == 'x' ? 2 : (kind == 'u' ? 4 : 8), 16).value_or('?');
    if (code >= 0xD800 && code < 0xDC00 && take("\\u"))
      code = 0x10000 + ((code & 0x3FF) << 10) + (take_number(4, 16).value_or(0) & 0x3FF);
    if (kind != 'x') return append_utf8(text, std::min<std::uint32_t>(code, 0x10FFFF));
    if (code >= 0x80) high_bytes.push_back(text.size());
    text += static_cast<char>(code);
  }

  void read_c_string(std::string& text) {
    constexpr std::string_view letters = "abefnrtv\\'\"?";
    constexpr std::string_view meanings = "\a\b\x1b\f\n\r\t\v\\'\"?";
    std::string bytes;
    std::vector<std::size_t> high_bytes;
    while (!take("'")) {
      if (!take("\\")) {
        bytes += take_quoted();
      } else if (const auto octal = take_number(3, 8)) {
        bytes += static_cast<char>(*octal);
      } else if (const char kind = take_quoted(); kind == 'x' || kind == 'u' || kind == 'U') {
        read_numbered_escape(kind, bytes, high_bytes);
      } else if (const std::size_t known = letters.find(kind); known != std::string_view::npos) {
        bytes += meanings[known];
      } else {
        bytes += {'\\', kind};
      }
    }
    for (std::size_t at = 0; at < bytes.size();) {
      const std::uint32_t size = decode_utf8(std::string_view(bytes).substr(at)).size;
      if (size == 0 && std::ranges::binary_search(high_bytes, at)) {
        append_utf8(text, static_cast<unsigned char>(bytes[at]));
      } else {
        text.append(bytes, at, std::max(size, 1U));
      }
      at += std::max(size, 1U);
    }
  }

  /// The next byte as cmd passes it on, or nothing at a line break that it swallows. Chrome writes carets inside plain
  /// quotes too, but never before a letter or digit unless that follows a percent sign.
  std::optional<char> take_cmd_byte(bool is_quoted) {
    const bool follows_percent = is_in_word_ && word().ends_with('%');
    if (!take("^")) return take_quoted();
    if (take("\n\n") && is_quoted) return '\n';
    if (take_line_end()) return std::nullopt;
    const bool is_literal = is_quoted && !follows_percent && (is_letter(rest_.front()) || is_digit(rest_.front()));
    return is_literal ? '^' : take_quoted();
  }

  /// Browsers double every backslash, though Windows would halve only those before a quote. This reads what they mean.
  void read_cmd_line() {
    bool is_quoted = false;
    while (is_quoted || (!rest_.empty() && !take("\n"))) {
      const bool is_escaped = rest_.starts_with('^');
      const std::optional<char> byte = take_cmd_byte(is_quoted);
      if (!byte) continue;
      if (*byte == '\\' && (take("\\") || take("^\\"))) {
        word() += '\\';
      } else if ((*byte == '\\' && (take("\"") || take("^\""))) || (*byte == '"' && is_quoted && take("\""))) {
        word() += '"';
      } else if (*byte == '"') {
        word();
        is_quoted = !is_quoted;
      } else if (is_quoted || is_escaped) {
        word() += *byte;
      } else {
        add_unquoted(*byte, "&|");
      }
    }
  }

  std::string script_;
  std::string_view rest_;
  std::string_view name_;
  std::uint64_t line_ = 1;  ///< Where the current command starts.
  std::vector<ShellCommand> commands_;
  ShellCommand command_;
  std::vector<std::ptrdiff_t> output_files_;  ///< Its words that follow a redirection, and are no arguments.
  bool is_in_word_ = false;
};

}  // namespace

std::vector<ShellCommand> shell_commands(std::string_view script, std::string_view name) {
  return ScriptReader(script, name).read();
}

}  // namespace jostle::api_description
