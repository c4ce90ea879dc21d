#include "fuzz/corpus.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "jostle/error.hpp"
#include "json/minify.hpp"
#include "json/parse.hpp"
#include "learn/pool.hpp"

namespace jostle::fuzzing {

namespace {

std::string prefix_for(std::string_view fixture) { return formatted("{:08x}-", hash(fixture) >> 32); }

/// In the order of their names.
std::vector<std::filesystem::path> json_files_in(const std::string& folder) {
  std::vector<std::filesystem::path> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const std::filesystem::path& path = entry->path();
    std::error_code unknown;
    if (lower_case(path.extension().string()) == ".json" && !path.filename().string().starts_with('.') &&
        entry->is_regular_file(unknown) && entry->file_size(unknown) <= learn::Pool::most_bytes)
      paths.push_back(path);
  }
  if (error) fail("cannot read the folder {}: {}", visible(folder), error.message());
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

Corpus::Corpus(std::string folder, std::span<const std::string> fixtures, std::size_t fixture)
    : folder_(std::move(folder)), prefix_(prefix_for(fixtures[fixture])) {
  std::set<std::string> prefixes;
  if (fixture == 0) {
    for (const std::string& name : fixtures) prefixes.insert(prefix_for(name));
  }
  std::size_t bytes = 0;
  try {
    make_folder(folder_);
    for (const std::filesystem::path& file : json_files_in(folder_)) {
      if (documents_.size() == learn::Pool::most_entries || bytes >= learn::Pool::most_bytes) break;
      const std::string prefix = file.filename().string().substr(0, prefix_.size());
      if (prefix != prefix_ && (fixture > 0 || prefixes.contains(prefix))) continue;
      const std::string path = file.generic_string();
      bytes += documents_.emplace_back(json::parse(read_file(path), path).source()).size();
      known_.insert(hash(json::minified(documents_.back())));
    }
  } catch (const Error& error) {
    fail("--corpus: {}", error.what());
  }
}

void Corpus::keep(std::string_view document) {
  const std::uint64_t name = hash(json::minified(document));
  if (known_.insert(name).second) write_file(formatted("{}/{}{:016x}.json", folder_, prefix_, name), document);
}

}  // namespace jostle::fuzzing
