#include "fuzz/corpus.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/file.hpp"
#include "base/format.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/minify.hpp"
#include "json/parse.hpp"
#include "learn/pool.hpp"

namespace jostle::fuzzing {

Corpus::Corpus(std::string folder) : folder_(std::move(folder)) {
  make_folder(folder_);
  std::vector<std::string> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder_, error), end; !error && entry != end; entry.increment(error)) {
    const std::filesystem::path& path = entry->path();
    if (lower_case(path.extension().string()) == ".json" && !path.filename().string().starts_with('.'))
      paths.push_back(path.generic_string());
  }
  if (error) fail("--corpus: cannot read the folder {}: {}", visible(folder_), error.message());
  std::ranges::sort(paths);
  std::size_t bytes = 0;
  for (const std::string& path : paths) {
    if (documents_.size() == learn::Pool::most_entries || bytes >= learn::Pool::most_bytes) break;
    bytes += documents_.emplace_back(json::parse(read_file(path), path).source()).size();
    known_.insert(hash(json::minified(documents_.back())));
  }
}

void Corpus::keep(std::string_view document) {
  const std::uint64_t name = hash(json::minified(document));
  if (known_.insert(name).second) write_file(formatted("{}/{:016x}.json", folder_, name), document);
}

}  // namespace jostle::fuzzing
