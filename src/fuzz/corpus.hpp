#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jostle::fuzzing {

/// One fixture's part of the folder of `--corpus`: a pool that outlasts a run, as plain JSON files. Several runs may
/// share the folder.
class Corpus {
 public:
  /// Makes the folder if there is none, and reads its *.json. A file's name tells which of the fixtures it was made
  /// from, and the first gets all others. Throws Error, naming the file, if one is not JSON.
  Corpus(std::string folder, std::span<const std::string> fixtures, std::size_t fixture);

  /// As they were at the start, in the order of their names, as far as a pool has room for them.
  const std::vector<std::string>& documents() const { return documents_; }

  /// Writes the document under a name that is made from its bytes, unless the folder had it.
  void keep(std::string_view document);

 private:
  std::string folder_;
  std::string prefix_;
  std::vector<std::string> documents_;
  std::set<std::uint64_t> known_;
};

}  // namespace jostle::fuzzing
