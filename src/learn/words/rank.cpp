#include "learn/words/rank.hpp"

#include <algorithm>

namespace jostle::learn::lexicon {

std::vector<WordId> by_score(std::span<const std::uint64_t> scores) {
  std::vector<WordId> words;
  for (WordId word = 1; word < scores.size(); ++word) {
    if (scores[word] > 0) words.push_back(word);
  }
  std::ranges::stable_sort(words, [&](WordId left, WordId right) { return scores[left] > scores[right]; });
  return words;
}

}  // namespace jostle::learn::lexicon
