#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The files that words are taken from. A file that cannot be read is empty here, and a folder has no entries.
namespace jostle::learn::lexicon {

using Path = std::filesystem::path;

enum class Language : std::uint8_t {
  javascript,
  python,
  php,
  ruby,
  c_like,       ///< Any other with `//` comments.
  script_like,  ///< Any other with `#` comments.
  shell,        ///< Names other files, but has no words: they are all commands and paths.
  list,         ///< A word on each line.
  binary,
};

struct Source {
  Path path;  ///< For a text on the command line, a file that need not exist, in the folder where it runs.
  Language language;
  unsigned distance = 0;            ///< How many packages lie between the program and this.
  std::optional<std::string> text;  ///< Only for a text on the command line.
};

/// By the file's extension.
std::optional<Language> language_of(const Path& file);

/// By the file's extension, or else its first bytes.
Language detect_language(const Path& file);

bool is_file(const Path& path);

/// Absolute, and without symbolic links as far as it exists.
Path real_path(const Path& path);

/// Up to `most` bytes from the offset on.
std::string read_part(const Path& file, std::uint64_t offset, std::uint64_t most);

/// What the folder holds, sorted, without hidden entries.
std::vector<Path> entries_of(const Path& folder);

/// What exists of the patterns under `base`. A part of a pattern may end in `*`.
std::vector<Path> matching(const Path& base, std::initializer_list<std::string_view> patterns);

/// The file of this name in the first folder that has one.
std::optional<Path> find_in(std::span<const Path> folders, const Path& name);

}  // namespace jostle::learn::lexicon
