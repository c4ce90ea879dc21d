#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "learn/words/sources.hpp"

namespace jostle::learn {

class WordIndex;

/// The identifiers and numbers in a program's code, by how near they stand to those of a fixture. The files are read
/// when it is first asked, so it is for one thread at a time.
class Words {
 public:
  /// Throws Error if one of the paths does not exist.
  explicit Words(WordSources sources);
  Words(Words&&) noexcept;
  Words& operator=(Words&&) noexcept;
  ~Words();

  /// Names for further members of an object, the likeliest first. `own` has its members' names and its own, and
  /// `others` the rest of the document's. Some members that programs often have are among them.
  std::vector<std::string> names_near(std::span<const std::string> own, std::span<const std::string> others,
                                      std::size_t most) const;

  /// Other values for a member, as JSON texts like `value`: strings for a string, and numbers for a number.
  std::vector<std::string> values_near(std::string_view name, std::string_view value, std::size_t most) const;

 private:
  const WordIndex& index() const;

  WordSources sources_;
  mutable std::unique_ptr<WordIndex> index_;
};

}  // namespace jostle::learn
