#include <algorithm>

#include "base/letters.hpp"
#include "json/number.hpp"
#include "learn/words/rank.hpp"
#include "learn/words/safe.hpp"
#include "learn/words/style.hpp"

namespace jostle::learn::lexicon {
namespace {

class ValueScores {
 public:
  ValueScores(const Index& index, bool numbers)
      : index_(index), mentions_(index.mentions()), numbers_(numbers), scores_(index.word_count()) {}

  std::span<const std::uint64_t> scores() const { return scores_; }

  /// What the program compares the member with, or assigns to it.
  void add_compared(WordId name) {
    if (name == 0) return;
    for (const Mention& mention : mentions_) {
      if (mention.subject == name && is_candidate(mention)) raise(mention, mention.use == Use::listed ? 60 : 100);
    }
  }

  /// What has the same subject as the value nearby: the other labels of a switch, or elements of a list.
  void add_alternatives(WordId value, WordId name) {
    for_each_near(value, 150, [&](const Mention& own, const Mention& other, std::size_t gap) {
      if (own.subject == 0 || own.subject != other.subject || !is_candidate(own)) return;
      raise(other, (own.subject == name ? 400 : 120) - gap / 2);
    });
  }

  /// What stands next to the value, as in an enum or among an executable's strings.
  void add_beside_value(WordId value) {
    const Style style = style_of(index_.text(value));
    for_each_near(value, 8, [&](const Mention& own, const Mention& other, std::size_t gap) {
      const bool alike = other.use == own.use && style_of(index_.text(other.word)) == style;
      if (alike) raise(other, 50 - gap * 4);
    });
  }

  void add_beside_name(WordId name) {
    for_each_near(name, 4, [&](const Mention& own, const Mention& other, std::size_t gap) {
      if (own.use >= Use::field) raise(other, 20 - gap * 2);
    });
  }

 private:
  static constexpr std::size_t most_places = 500;

  bool is_candidate(const Mention& mention) const {
    if (numbers_) return mention.use == Use::number;
    return mention.use == Use::value || mention.use == Use::listed || mention.use == Use::text;
  }

  void raise(const Mention& mention, std::uint64_t score) {
    scores_[mention.word] = std::max(scores_[mention.word], mention.distance > 1 ? score / 4 : score);
  }

  template <typename Visit>
  void for_each_near(WordId word, std::size_t gap, const Visit& visit) const {
    const auto places = index_.places(word);
    for (const std::size_t place : places.first(std::min(places.size(), most_places))) {
      for (std::size_t at = place - std::min(place, gap); at <= place + gap && at < mentions_.size(); ++at) {
        if (mentions_[at].file != mentions_[place].file || !is_candidate(mentions_[at])) continue;
        visit(mentions_[place], mentions_[at], std::max(at, place) - std::min(at, place));
      }
    }
  }

  const Index& index_;
  std::span<const Mention> mentions_;
  bool numbers_;
  std::vector<std::uint64_t> scores_;
};

}  // namespace

std::vector<std::string> ranked_values(const Index& index, std::string_view name, std::string_view value,
                                       std::size_t most) {
  const bool is_string = value.size() > 1 && value[0] == '"';
  const bool is_number = !value.empty() && (is_digit(value[0]) || value[0] == '-');
  if (!is_string && !is_number) return {};
  const WordId name_id = index.find(name);
  const WordId value_id = index.find(is_string ? value.substr(1, value.size() - 2) : value);

  ValueScores scores(index, is_number);
  scores.add_compared(name_id);
  if (is_string || value.size() > 1) {  // A single digit is everywhere, and says nothing of its neighbours.
    scores.add_alternatives(value_id, name_id);
    scores.add_beside_value(value_id);
  }
  if (is_number) scores.add_beside_name(name_id);

  std::vector<std::string> values;
  for (const WordId word : by_score(scores.scores())) {
    if (values.size() == most) break;
    const std::string& text = index.text(word);
    if (word == value_id || word == name_id || is_command(text)) continue;
    if (is_string) values.push_back('"' + text + '"');
    if (is_number && !json::same_number(text, value)) values.push_back(text);
  }
  return values;
}

}  // namespace jostle::learn::lexicon
