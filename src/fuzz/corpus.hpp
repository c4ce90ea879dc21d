#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace jostle::fuzzing {

/// The folder of `--corpus`: a pool that outlasts a run, as plain JSON files. Several runs may share it.
class Corpus {
 public:
  /// Makes the folder if there is none, and reads its *.json. Throws Error, naming the file, if one is not JSON.
  explicit Corpus(std::string folder);

  /// As they were at the start, in the order of their names, as far as a pool has room for them.
  const std::vector<std::string>& documents() const { return documents_; }

  /// Writes the document under a name that is made from its bytes, unless the folder had it.
  void keep(std::string_view document);

 private:
  std::string folder_;
  std::vector<std::string> documents_;
  std::set<std::uint64_t> known_;
};

}  // namespace jostle::fuzzing
