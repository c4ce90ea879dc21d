#include "learn/words/index.hpp"

#include <utility>

#include "learn/words/safe.hpp"

namespace jostle::learn::lexicon {

void Index::start_file(std::string name, unsigned distance) {
  if (!name.empty()) files_.push_back(std::move(name));
  distance_ = static_cast<std::uint8_t>(distance);
  ++file_;
}

void Index::add(std::string_view word, Use use, std::string_view subject) {
  if (full() || is_short_number(word) != (use == Use::number)) return;
  const WordId id = intern(word);
  if (id == 0) return;
  words_[id].places.push_back(static_cast<std::uint32_t>(mentions_.size()));
  mentions_.push_back({id, intern(subject), use, distance_, file_});
}

WordId Index::find(std::string_view word) const {
  const auto found = ids_.find(word);
  return found == ids_.end() ? 0 : found->second;
}

WordId Index::intern(std::string_view word) {
  if (word.empty() || word.size() > longest_word) return 0;
  if (const WordId known = find(word)) return known;
  if (words_.size() > most_words || !(is_word(word) || is_short_number(word))) return 0;
  const auto id = static_cast<WordId>(words_.size());
  ids_.emplace(words_.emplace_back(Word{std::string(word)}).text, id);
  return id;
}

}  // namespace jostle::learn::lexicon
