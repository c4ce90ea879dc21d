#include "os/windows/command_line.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "os/windows/handle.hpp"

namespace jostle::os {
namespace {

namespace fs = std::filesystem;

constexpr std::array runnable_extensions{".com", ".exe", ".bat", ".cmd"};

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

/// Not std::filesystem, which cannot see the aliases that the Microsoft Store makes for programs such as Python.
bool is_file(const fs::path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0;
}

/// A file without such an extension does not count: npm puts a script for sh beside each of its .cmd files.
std::optional<fs::path> runnable(const fs::path& path) {
  if (std::ranges::count(runnable_extensions, extension_of(path)) > 0 && is_file(path)) return path;
  for (const char* const extension : runnable_extensions) {
    if (fs::path longer = fs::path(path).concat(extension); is_file(longer)) return longer;
  }
  return std::nullopt;
}

fs::path find_program(const std::string& name, const fs::path& folder) {
  fs::path here = (folder / name).lexically_normal();
  if (fs::path(name).has_parent_path()) {
    if (std::optional<fs::path> found = runnable(here)) return *found;
    if (is_file(here)) return here;
    std::error_code ignored;
    fail("cannot run {}: {}", shell_word(name), fs::is_directory(here, ignored) ? "it is a folder" : "no such file");
  }
  for (const fs::path& listed : folders_on_path()) {
    if (std::optional<fs::path> found = runnable(folder / listed / name)) return found->lexically_normal();
  }
  fail("cannot run {}: not found on PATH{}", shell_word(name),
       runnable(here) || is_file(here) ? formatted("; for the file here, write ./{}", visible(name)) : "");
}

/// By the rules of the C runtime: backslashes are doubled before a quote, and only there. Punctuation is quoted too,
/// for cmd.exe and for runtimes that expand wildcards.
std::string quote(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \t\n\v\r\"'*?[]{}()<>&|^=,;!`~") == std::string::npos) return word;
  std::string out = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') out.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    out += letter;
  }
  return out.append(backslashes, '\\') + '"';
}

std::wstring utf16(const std::string& text) { return fs::path(text).native(); }

/// Only cmd.exe runs a batch file, and no quoting keeps it from acting on some characters.
CommandLine through_cmd(const std::string& line, std::span<const std::string> words) {
  for (const std::string& word : words) {
    if (word.find_first_of("\"%\r\n") == std::string::npos) continue;
    fail(
        "cannot run {}: a batch file cannot be given {}, since cmd.exe acts on a quote, % or line break; "
        "run the program that it starts instead",
        shell_word(words.front()), shell_word(word));
  }
  std::array<wchar_t, MAX_PATH> system{};
  GetSystemDirectoryW(system.data(), system.size());
  return {fs::path(system.data()) / "cmd.exe", utf16(formatted("cmd.exe /d /v:off /s /c \"{}\"", line))};
}

}  // namespace

CommandLine command_line(std::span<const std::string> words, const fs::path& folder) {
  const fs::path program = find_program(words.front(), folder);
  std::vector<std::string> resolved(words.begin(), words.end());
  resolved.front() = program.string();
  std::string line;
  for (const std::string& word : resolved) line.append(line.empty() ? "" : " ").append(quote(word));
  const std::string extension = extension_of(program);
  if (extension == ".bat" || extension == ".cmd") return through_cmd(line, resolved);
  return {program, utf16(line)};
}

std::vector<fs::path> folders_on_path() {
  const wchar_t* const variable = _wgetenv(L"PATH");
  std::vector<fs::path> folders;
  for (std::wstring_view rest = variable != nullptr ? variable : L""; !rest.empty();) {
    std::wstring folder(rest.substr(0, rest.find(L';')));
    rest.remove_prefix(std::min(folder.size() + 1, rest.size()));
    std::erase(folder, L'"');
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

}  // namespace jostle::os
