#include "mutate/formats/roles.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/letters.hpp"

namespace jostle::mutate::formats {
namespace {

using RoleWord = std::pair<std::string_view, Role>;

/// Each without the s of its plural, which is all that `addresse` and `directorie` are for.
constexpr auto role_words = [] {
  using enum Role;
  // clang-format off
  auto words = std::to_array<RoleWord>({
    {"host", host}, {"hostname", host}, {"server", host}, {"domain", host}, {"fqdn", host}, {"ip", host},
    {"addr", host}, {"address", host}, {"addresse", host}, {"endpoint", host}, {"proxy", host}, {"broker", host},
    {"upstream", host}, {"gateway", host}, {"peer", host}, {"url", host}, {"baseurl", host}, {"uri", host},
    {"webhook", host}, {"dsn", host},
    {"port", port}, {"listen", port}, {"bind", host}, {"tool", command},
    {"path", path}, {"pathname", path}, {"filepath", path}, {"file", path}, {"filename", path}, {"logfile", path},
    {"outfile", path}, {"dir", path}, {"dirname", path}, {"outdir", path}, {"workdir", path}, {"directory", path},
    {"directorie", path}, {"folder", path}, {"cwd", path}, {"root", path}, {"dest", path}, {"socket", path},
    {"command", command}, {"cmd", command}, {"cmdline", command}, {"run", command}, {"exec", command},
    {"executable", command}, {"script", command}, {"shell", command}, {"entrypoint", command}, {"program", command},
    {"interpreter", command}, {"bin", command}, {"arg", command}, {"argv", command},
  });
  // clang-format on
  std::ranges::sort(words);
  return words;
}();

/// Removes the last word of a name, with any digits and marks after it, and returns it.
std::string_view take_last_word(std::string_view& name) {
  while (!name.empty() && !is_letter(name.back())) name.remove_suffix(1);
  std::size_t start = name.size();
  while (start > 0 && is_lower(name[start - 1])) --start;
  // Capitals make a word with at most a plural's s. Of any other word, only the first letter is one.
  const bool in_capitals = start == name.size() || name.substr(start) == "s";
  if (start > 0 && is_upper(name[start - 1])) --start;
  while (in_capitals && start > 0 && is_upper(name[start - 1])) --start;
  const std::string_view word = name.substr(start);
  name.remove_suffix(word.size());
  return word;
}

using WordBuffer = std::array<char, 16>;

std::string_view in_lower_case(std::string_view word, WordBuffer& buffer) {
  if (word.size() > buffer.size()) return "";
  std::ranges::transform(word, buffer.begin(), [](char letter) { return static_cast<char>(letter | 0x20); });
  return {buffer.data(), word.size()};
}

Role role_of_word(std::string_view word) {
  const auto row = std::ranges::lower_bound(role_words, word, {}, &RoleWord::first);
  return row != role_words.end() && row->first == word ? row->second : Role::none;
}

}  // namespace

Role role_of(std::string_view name) {
  WordBuffer buffer;
  std::string_view word = in_lower_case(take_last_word(name), buffer);
  if (word == "name" || word == "names" || word == "line") word = in_lower_case(take_last_word(name), buffer);
  if (word.ends_with('s') && !word.ends_with("ss")) word.remove_suffix(1);
  return role_of_word(word);
}

}  // namespace jostle::mutate::formats
