#include "learn/words/source.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

#include "base/words.hpp"
#include "learn/words/word_set.hpp"

namespace jostle::learn::lexicon {
namespace {

std::vector<Path> matching_part(const std::vector<Path>& folders, std::string_view part) {
  std::vector<Path> found;
  std::error_code ignored;
  for (const Path& folder : folders) {
    if (!part.ends_with('*')) {
      if (std::filesystem::exists(folder / part, ignored)) found.push_back(folder / part);
      continue;
    }
    for (const Path& entry : entries_of(folder)) {
      if (entry.filename().string().starts_with(part.substr(0, part.size() - 1))) found.push_back(entry);
    }
  }
  return found;
}

}  // namespace

std::optional<Language> language_of(const Path& file) {
  static const std::array extensions{
      std::pair{WordSet(".js .mjs .cjs .jsx .ts .mts .cts .tsx"), Language::javascript},
      std::pair{WordSet(".py"), Language::python},
      std::pair{WordSet(".php"), Language::php},
      std::pair{WordSet(".rb"), Language::ruby},
      std::pair{WordSet(".c .h .cc .cpp .cxx .hpp .go .rs .java .kt .scala .cs .swift .dart .zig .proto .fbs .json"),
                Language::c_like},
      std::pair{WordSet(".pl .pm .lua .ex .exs .jl .jq .graphql .yaml .yml"), Language::script_like},
      std::pair{WordSet(".sh .bash"), Language::shell},
  };
  const std::string extension = file.extension().string();
  for (const auto& [known, language] : extensions) {
    if (known.contains(extension)) return language;
  }
  return std::nullopt;
}

Language detect_language(const Path& file) {
  if (const auto language = language_of(file)) return *language;
  const std::string start = read_part(file, 0, 512);
  if (start.find('\0') != std::string::npos) return Language::binary;
  return start.find_first_of("({=") == std::string::npos ? Language::list : Language::script_like;
}

bool is_file(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

Path real_path(const Path& path) {
  std::error_code error;
  const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? path : real;
}

std::string read_part(const Path& file, std::uint64_t offset, std::uint64_t most) {
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(file, error);  // Fails for a pipe or device.
  if (error || offset >= size) return {};
  std::string bytes(std::min(most, size - offset), '\0');
  std::ifstream stream(file, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

std::vector<Path> entries_of(const Path& folder) {
  std::vector<Path> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    if (!at->path().filename().string().starts_with('.')) entries.push_back(at->path());
  }
  std::ranges::sort(entries);
  return entries;
}

std::vector<Path> matching(const Path& base, std::initializer_list<std::string_view> patterns) {
  std::vector<Path> all;
  for (const std::string_view pattern : patterns) {
    std::vector<Path> found{base};
    for (const std::string& part : split(pattern, "/")) found = matching_part(found, part);
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

std::optional<Path> find_in(std::span<const Path> folders, const Path& name) {
  for (const Path& folder : folders) {
    if (is_file(folder / name)) return folder / name;
  }
  return std::nullopt;
}

}  // namespace jostle::learn::lexicon
