#include "learn/words/imports.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "base/file.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "json/parse.hpp"
#include "json/string.hpp"

namespace jostle::learn {
namespace {

namespace fs = std::filesystem;
using Variables = std::map<std::string, std::string, std::less<>>;

bool is_file(const fs::path& path) {
  std::error_code unknown;
  return fs::is_regular_file(path, unknown);
}

std::optional<fs::path> first_file(const fs::path& base, std::initializer_list<std::string_view> endings) {
  for (const std::string_view ending : endings) {
    fs::path path = base;
    if (is_file(path += ending)) return path;
  }
  return std::nullopt;
}

std::optional<fs::path> script_at(const fs::path& base) {
  auto file = first_file(base, {"", ".js", ".cjs", ".mjs", ".ts", ".rb", "/index.js"});
  return file && (is_script(*file) || !file->has_extension()) ? file : std::nullopt;
}

std::optional<fs::path> entry_of_package(const fs::path& folder) {
  try {
    const json::Document package = json::parse(read_file((folder / "package.json").string()), "");
    std::optional<json::TokenId> entry = package.member(json::root, "main");
    if (!entry) entry = package.member(json::root, "exports");
    // Conditions nest, and the first script among them will do.
    for (json::TokenId id = entry.value_or(0); entry && id < package[*entry].next; ++id) {
      if (package.kind(id) != json::Kind::string || package.content(id).ends_with(".d.ts")) continue;
      if (auto file = script_at(folder / json::unescape(package.content(id)))) return file;
    }
  } catch (const Error&) {
    return script_at(folder);
  }
  return script_at(folder);
}

std::optional<fs::path> required_file(std::string_view name, const fs::path& file, const ModuleFolders& folders) {
  const fs::path here = file.parent_path();
  if (name.starts_with('.') || name.starts_with('/') || file.extension() == ".rb" || file.extension() == ".php")
    return script_at(here / trimmed(name, "/"));
  Paths places;
  for (fs::path folder = here; folder.has_relative_path(); folder = folder.parent_path())
    places.push_back(folder / "node_modules");
  places.insert(places.end(), folders.node.begin(), folders.node.end());
  for (const fs::path& place : places) {
    const bool is_package = is_file(place / name / "package.json");
    if (auto found = is_package ? entry_of_package(place / name) : script_at(place / name)) return found;
  }
  return std::nullopt;
}

/// `$name`, `${name}` and `${name:-default}`. Only TMPDIR and HOME are taken from our own environment.
std::string expanded(std::string_view word, const Variables& variables) {
  std::string text;
  for (std::size_t at = 0; at < word.size(); ++at) {
    if (word[at] != '$') {
      if (word[at] != '"' && word[at] != '\'') text += word[at];
      continue;
    }
    const bool is_braced = word.substr(at + 1).starts_with('{');
    const std::size_t begin = at + (is_braced ? 2 : 1);
    std::size_t end = begin;
    while (end < word.size() && is_word_letter(word[end])) ++end;
    at = is_braced ? std::min(word.find('}', end), word.size()) : end - 1;
    const std::string name(word.substr(begin, end - begin));
    const char* const inherited =
        name == "TMPDIR" || name == "HOME" ? std::getenv(name.c_str()) : nullptr;  // NOLINT(concurrency-mt-unsafe)
    if (const auto known = variables.find(name); known != variables.end()) {
      text += known->second;
    } else if (inherited != nullptr) {
      text += inherited;
    } else if (is_braced && word.substr(end, 2) == ":-" && at >= end + 2) {
      text += word.substr(end + 2, at - end - 2);
    }
  }
  return text.substr(0, 4096);
}

bool is_system_library(std::string_view name) {
  constexpr auto names = std::to_array<std::string_view>(
      {"libc.", "libm.", "libdl.", "librt.", "libz.", "libstdc++", "libc++", "libgcc", "libpthread", "libssl",
       "libcrypto", "libcurl", "libicu", "libgmp", "libffi", "libasan", "libubsan", "libtsan"});
  return std::ranges::any_of(names, [&](std::string_view start) { return name.starts_with(start); });
}

}  // namespace

bool is_script(const fs::path& path) {
  constexpr auto extensions = std::to_array<std::string_view>(
      {".py", ".js", ".mjs", ".cjs", ".ts", ".rb", ".php", ".pl", ".lua", ".sh", ".jq"});
  return std::ranges::count(extensions, path.extension().string()) > 0;
}

Paths python_module(std::string_view name, const Paths& folders) {
  Paths files;
  for (fs::path path : folders) {
    for (const std::string& part : split(name, ".")) {
      if (auto file = first_file(path /= part, {".py", "/__init__.py"})) files.push_back(std::move(*file));
    }
    if (!files.empty()) break;
  }
  return files;
}

Paths python_imports(std::string_view text, const fs::path& file, const ModuleFolders& folders) {
  Paths files;
  for (const std::string_view line : lines_of(text)) {
    std::string_view rest = trimmed(line);
    const bool is_from = rest.starts_with("from ");
    if (!is_from && !rest.starts_with("import ")) continue;
    std::vector<std::string> words = split(replaced(std::string(rest.substr(rest.find(' ') + 1)), ",", " "), " ");
    Paths places = folders.python;
    std::string package = is_from ? words.front() + "." : "";
    if (package.starts_with('.')) {
      places = {file.parent_path()};
      for (; words.front().starts_with(".."); words.front().erase(0, 1)) places.front() = places.front().parent_path();
      package = words.front().size() > 1 ? words.front().substr(1) + "." : "";
    }
    for (const std::string& word : std::span(words).subspan(is_from ? 1 : 0)) {
      if (!word.empty()) std::ranges::move(python_module(package + word, places), std::back_inserter(files));
    }
  }
  return files;
}

Paths required_files(std::string_view text, const fs::path& file, const ModuleFolders& folders) {
  Paths files;
  for (const std::string_view keyword : {"require", "import", "from"}) {
    for (std::size_t at = text.find(keyword); at != std::string_view::npos; at = text.find(keyword, at + 1)) {
      const std::string_view rest = text.substr(at + keyword.size(), 200);
      const std::size_t open =
          rest.find_first_not_of(" (_.DIRacelinortv");  // Also `_relative`, `_once` and `__DIR__ .`.
      if (open == std::string_view::npos || (rest[open] != '"' && rest[open] != '\'')) continue;
      const std::string_view name = rest.substr(open + 1, rest.find(rest[open], open + 1) - open - 1);
      if (name.empty() || name.find_first_of(" \n") != std::string_view::npos) continue;
      if (auto found = required_file(name, file, folders)) files.push_back(std::move(*found));
    }
  }
  return files;
}

Paths named_by_shell(std::string_view text, const fs::path& folder, ModuleFolders& folders) {
  Paths files;
  Variables variables;
  std::string blanked(text);
  std::ranges::replace_if(
      blanked, [](char byte) { return std::string_view("\n\t;()").find(byte) != std::string_view::npos; }, ' ');
  bool is_run = false;
  for (const std::string& word : split(blanked, " ")) {
    const std::size_t equals = word.find('=');
    if (equals != std::string::npos) {
      const std::string value = expanded(word.substr(equals + 1), variables);
      if (word.starts_with("NODE_PATH=")) folders.node.emplace_back(value);
      if (word.starts_with("PYTHONPATH=")) folders.python.emplace_back(value);
      variables.try_emplace(word.substr(0, equals), value);
      continue;
    }
    // A variable that we cannot work out is the script's own folder as a rule.
    const fs::path path = expanded(word, variables);
    for (const fs::path& candidate : {folder / path, folder / path.filename()}) {
      if ((is_script(path) || (is_run && path.has_parent_path())) && is_file(candidate)) files.push_back(candidate);
    }
    if (!word.empty()) is_run = word == "exec";
  }
  return files;
}

Paths libraries_of(std::string_view bytes, const fs::path& file) {
  using namespace std::string_view_literals;
  Paths places{file.parent_path(), file.parent_path() / "../lib", "/usr/local/lib", "/usr/lib64", "/usr/lib"};
  for (const char* const machine : {"x86_64", "aarch64"})
    places.emplace_back(std::string("/usr/lib/") + machine + "-linux-gnu");
  Paths files;
  for (std::size_t at = bytes.find("\0lib"sv); at != std::string_view::npos; at = bytes.find("\0lib"sv, at + 1)) {
    std::string_view name = bytes.substr(at + 1, 64);
    name = name.substr(0, name.find('\0'));
    if (name.find(".so") == std::string_view::npos || is_system_library(name)) continue;
    const auto place = std::ranges::find_if(places, [&](const fs::path& folder) { return is_file(folder / name); });
    if (place != places.end()) files.push_back(*place / name);
  }
  return files;
}

}  // namespace jostle::learn
