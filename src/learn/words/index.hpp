#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace jostle::learn::lexicon {

/// How a word is used where it stands, from the least to the most like a member's name.
enum class Use : std::uint8_t {
  number,
  variable,
  value,   ///< A string that is compared or assigned.
  text,    ///< A string of an executable, of which nothing more is known.
  field,   ///< `word: ...`, or a declaration.
  listed,  ///< A string in a list or call, which may be a name or a value.
  dotted,  ///< `x.word`, or destructuring.
  key,     ///< `x["word"]`, `"word": ...`, or a struct's tag.
};

/// Zero stands for no word.
using WordId = std::uint32_t;

struct Mention {
  WordId word;
  WordId subject;  ///< What a member is read from, or what a value is compared with or assigned to.
  Use use;
  std::uint8_t distance;  ///< See Source.
  std::uint16_t file;
};

/// Every mention of a safe word, in the order of the sources. Two mentions are near if their places in the list are.
class Index {
 public:
  static constexpr std::size_t most_words = 100'000;
  static constexpr std::size_t most_mentions = 1'000'000;

  Index() = default;
  Index(Index&&) = default;  ///< A copy's map would point into the original.

  /// The mentions that follow are in this file. A text on the command line has no name.
  void start_file(std::string name, unsigned distance);

  /// Ignores what is not a safe word, and all beyond the bounds.
  void add(std::string_view word, Use use, std::string_view subject = {});

  bool full() const { return mentions_.size() >= most_mentions; }
  const std::vector<std::string>& files() const { return files_; }
  std::span<const Mention> mentions() const { return mentions_; }

  /// One more than the greatest id.
  std::size_t word_count() const { return words_.size(); }
  WordId find(std::string_view word) const;
  const std::string& text(WordId word) const { return words_[word].text; }
  std::span<const std::uint32_t> places(WordId word) const { return words_[word].places; }

 private:
  struct Word {
    std::string text;
    std::vector<std::uint32_t> places;
  };

  WordId intern(std::string_view word);

  std::deque<Word> words_{Word{}};
  std::unordered_map<std::string_view, WordId> ids_;
  std::vector<Mention> mentions_;
  std::vector<std::string> files_;
  std::uint8_t distance_ = 0;
  std::uint16_t file_ = 0;
};

}  // namespace jostle::learn::lexicon
