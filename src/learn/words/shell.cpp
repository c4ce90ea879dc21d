#include "learn/words/shell.hpp"

#include <algorithm>
#include <set>

#include "base/words.hpp"
#include "learn/words/word_set.hpp"

namespace jostle::learn::lexicon {
namespace {

class ShellReader {
 public:
  ShellReader(std::string_view text, const Path& script, Environment& environment, unsigned depth = 0)
      : rest_(text), script_(script), environment_(environment), depth_(depth) {}

  std::vector<std::vector<std::string>> commands() {
    std::vector<std::vector<std::string>> found(1);
    while (!rest_.empty()) {
      if (rest_[0] == '#') {
        take(rest_.find('\n'));
      } else if (!ends_word(rest_[0])) {
        add_word(word(), found.back());
      } else if (take(1).find_first_of(" \t\r") != 0 && !found.back().empty()) {
        found.emplace_back();
      }
    }
    if (found.back().empty()) found.pop_back();
    return found;
  }

 private:
  static constexpr std::size_t longest_value = 4096;
  static constexpr unsigned deepest = 4;

  static bool ends_word(char letter) { return std::string_view(" \t\r\n;&|()").find(letter) != std::string::npos; }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void add_word(const std::string& text, std::vector<std::string>& command) {
    static const WordSet openers("if then elif else while until do ! { export local readonly");
    if (command.empty() && (text.empty() || openers.contains(text))) return;
    const std::string variable = command.empty() ? assigned_variable(text) : "";
    if (variable.empty()) {
      command.push_back(text);
    } else if (text.size() > variable.size() + 1 && assigned_.insert(variable).second) {
      environment_.variables[variable] = text.substr(variable.size() + 1, longest_value);
    }
  }

  std::string word() {
    std::string text;
    bool quoted = false;
    while (!rest_.empty() && (quoted || !ends_word(rest_[0]))) {
      const char letter = take(1)[0];
      if (letter == '"') {
        quoted = !quoted;
      } else if (letter == '\'' && !quoted) {
        text += take(rest_.find('\''));
        take(1);
      } else if (letter == '\\') {
        text += trimmed(take(1), "\n");
      } else if (letter == '$' || letter == '`') {
        text += letter == '$' ? expansion() : output_of(enclosed('\0', '`'));
      } else {
        text += letter;
      }
    }
    return text;
  }

  /// What stands before the bracket that closes one that was just taken.
  std::string_view enclosed(char open, char close) {
    std::size_t size = 0;
    for (int level = 1; size < rest_.size(); ++size) {
      if (rest_[size] == open) ++level;
      if (rest_[size] == close && --level == 0) break;
    }
    return take(size + 1).substr(0, size);
  }

  static std::string name_at(std::string_view text) {
    return {text.begin(), std::ranges::find_if_not(text, is_word_letter)};
  }

  std::string expansion() {
    if (rest_.starts_with('(') || rest_.starts_with('{')) {
      return take(1) == "(" ? output_of(enclosed('(', ')')) : parameter(enclosed('{', '}'));
    }
    return parameter(take(std::max<std::size_t>(name_at(rest_).size(), 1)));
  }

  std::string parameter(std::string_view text) {
    const std::string name = name_at(text);
    const std::string_view operation = text.substr(name.size());
    std::string value = name == "0" || name == "BASH_SOURCE" ? script_.string() : environment_.value_of(name);
    if (operation == "%/*") return Path(value).parent_path().string();
    const bool has_default = operation.starts_with(":-") || operation.starts_with(":=");
    if (!value.empty() || !has_default || depth_ == deepest) return value;
    return ShellReader(operation.substr(2), script_, environment_, depth_ + 1).word();
  }

  /// Of the commands with which a script finds its own folder. Any other gives nothing.
  std::string output_of(std::string_view text) {
    if (depth_ == deepest) return {};
    const auto inner = ShellReader(text, script_, environment_, depth_ + 1).commands();
    if (inner.empty()) return {};
    const std::string& program = inner[0].front();
    const std::string& argument = inner[0].back();
    if (program == "dirname") return Path(argument).parent_path().string();
    if (program == "readlink" || program == "realpath") return real_path(environment_.cwd / argument).string();
    return program == "cd" ? argument : "";
  }

  std::string_view rest_;
  const Path& script_;
  Environment& environment_;
  unsigned depth_;
  std::set<std::string> assigned_;
};

}  // namespace

std::vector<std::vector<std::string>> shell_commands(std::string_view text, const Path& script,
                                                     Environment& environment) {
  return ShellReader(text, script, environment).commands();
}

}  // namespace jostle::learn::lexicon
