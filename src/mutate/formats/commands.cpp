#include "mutate/formats/commands.hpp"

#include "mutate/formats/paths.hpp"
#include "mutate/formats/scan.hpp"

namespace jostle::mutate::formats {
namespace {

constexpr std::size_t max_file_name = 255;

constexpr std::string_view common_programs =
    "sh bash zsh cmd powershell pwsh sudo env exec ssh scp rsync curl wget git make cmake npm npx yarn pnpm node"
    " python python3 pip ruby perl php java mvn gradle cargo dotnet docker kubectl helm terraform systemctl apt"
    " apt-get rm rmdir mv cp ln dd cat echo ls cd mkdir chmod chown kill tar sed awk grep";

bool has_option(std::string_view arguments) {
  for (std::size_t at = arguments.find(" -"); at != std::string_view::npos; at = arguments.find(" -", at + 1)) {
    std::string_view option = arguments.substr(at + 2);
    take_shape(option, "-");
    if (!option.empty() && is_letter(option.front())) return true;
  }
  return false;
}

}  // namespace

bool looks_like_command(std::string_view text) {
  const std::string_view program = take(text, text.find(' '));
  if (text.empty() || !consists_of(program, is_alphanumeric, "/\\._-~:=")) return false;
  if (has_option(text) || has(text, " && ") || has(text, "$(")) return true;
  // A capital starts a sentence.
  if (is_upper(program.front())) return false;
  return starts_as_path(program) || has(text, " | ") || is_listed(program, common_programs);
}

bool is_junk(std::string_view text) {
  text = trimmed(text);
  if (text.empty() || text == "a string") return true;
  if (text.size() > max_file_name) return consists_of(text, is_letter);
  const auto both_letters = [](char left, char right) { return is_letter(left) && is_letter(right); };
  return std::ranges::adjacent_find(text, both_letters) == text.end() && !has(text, '/') && !starts_as_path(text) &&
         !consists_of(before_first(text, " \t\n;"), is_alphanumeric, "._-*");
}

}  // namespace jostle::mutate::formats
