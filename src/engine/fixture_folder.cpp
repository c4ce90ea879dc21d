#include "engine/fixture_folder.hpp"

#include <algorithm>
#include <map>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"

namespace jostle::engine {
namespace {

namespace fs = std::filesystem;
using FileCounts = std::map<std::string, std::uint64_t>;

constexpr std::size_t most_named_extensions = 10;

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

/// What a user's tools keep in a project is not a fixture.
bool is_tools_folder(const fs::path& path) {
  return path.filename().string().starts_with('.') || path.filename() == "node_modules";
}

/// "skipped 3 files: 2 *.yaml, 1 without an extension".
std::string describe_skipped(const FileCounts& by_extension) {
  std::multimap<std::uint64_t, std::string, std::greater<>> by_count;
  for (const auto& [extension, count] : by_extension) by_count.emplace(count, extension);
  std::vector<std::string> parts;
  std::uint64_t total = 0;
  std::uint64_t unnamed = 0;
  bool has_lines = false;
  for (const auto& [count, extension] : by_count) {
    total += count;
    has_lines = has_lines || has_lines_extension("file" + extension);
    if (parts.size() == most_named_extensions) {
      unnamed += count;
    } else {
      parts.push_back(formatted("{} {}", count, extension.empty() ? "without an extension" : "*" + visible(extension)));
    }
  }
  if (unnamed > 0) parts.push_back(formatted("{} with other extensions", unnamed));
  return formatted("skipped {}: {}{}", counted(total, "file"), joined(parts, ", "),
                   has_lines ? "; name a file of JSON lines to have it read" : "");
}

}  // namespace

bool has_fixture_extension(const fs::path& path) {
  return extension_of(path) == ".json" || extension_of(path) == ".jsonc";
}

bool has_lines_extension(const fs::path& path) {
  return extension_of(path) == ".jsonl" || extension_of(path) == ".ndjson";
}

FixtureFolder list_fixture_folder(const std::string& folder, std::span<const std::string> left_out) {
  FixtureFolder found;
  FileCounts skipped;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    std::error_code unknown;
    const auto is_this = [&](const std::string& path) { return fs::equivalent(path, entry->path(), unknown); };
    if (std::ranges::any_of(left_out, is_this)) {
      entry.disable_recursion_pending();
    } else if (entry->is_directory(unknown)) {
      if (is_tools_folder(entry->path())) entry.disable_recursion_pending();
    } else if (has_fixture_extension(entry->path())) {
      found.paths.push_back(entry->path().lexically_normal().generic_string());
    } else {
      ++skipped[extension_of(entry->path())];
    }
  }
  if (error) fail("cannot read the folder {}: {}", visible(folder), error.message());
  if (found.paths.empty()) {
    fail("{}: the folder has no *.json file and no *.jsonc file{}", visible(folder),
         skipped.empty() ? "" : "; " + describe_skipped(skipped));
  }
  if (!skipped.empty()) found.note = formatted("{}: {}", visible(folder), describe_skipped(skipped));
  std::ranges::sort(found.paths);
  return found;
}

}  // namespace jostle::engine
