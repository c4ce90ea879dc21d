#pragma once

#include <algorithm>
#include <string_view>
#include <unordered_set>

namespace jostle::learn::lexicon {

/// A table of words, written as one literal with a blank between them.
class WordSet {
 public:
  explicit WordSet(std::string_view literal) {
    for (std::size_t at = 0; at < literal.size();) {
      const std::size_t end = std::min(literal.find(' ', at), literal.size());
      words_.insert(literal.substr(at, end - at));
      at = end + 1;
    }
  }

  bool contains(std::string_view word) const { return words_.contains(word); }

 private:
  std::unordered_set<std::string_view> words_;
};

}  // namespace jostle::learn::lexicon
