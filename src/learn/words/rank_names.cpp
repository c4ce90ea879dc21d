#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>

#include "base/words.hpp"
#include "learn/words/rank.hpp"
#include "learn/words/style.hpp"

namespace jostle::learn::lexicon {
namespace {

/// Members that programs often have, the commonest first. None asks a program to delete, force or run anything.
constexpr std::string_view common_names =
    "id type name value description default options data items count limit timeout enabled status version format "
    "metadata tags error message code key label title text index size offset length min max mode level parent children "
    "attributes properties required optional priority weight order sort filter fields start end from to time date "
    "timestamp duration interval retries amount price quantity currency discount total rate unit precision scale "
    "width height depth x y color style locale language timezone encoding pattern prefix suffix separator kind "
    "category group role user email state active disabled hidden strict debug verbose dry_run page page_size cursor "
    "step params args config settings context meta extra extensions headers body content result errors details reason "
    "note comment source target ref alias values created_at updated_at expires_at ttl parent_id user_id max_length";

/// One in so many names is a common one, as long as the sources have names too.
constexpr std::size_t common_share = 8;

constexpr std::size_t most_anchors = 200;
constexpr std::size_t most_places = 1000;  ///< Of one anchor.
constexpr std::size_t reach = 200;         ///< In mentions, to either side.

/// By Use.
constexpr std::array<std::uint64_t, 8> use_weights{0, 1, 2, 3, 6, 12, 14, 20};
/// By distance.
constexpr std::array<std::uint64_t, 3> file_weights{5, 4, 1};

std::uint64_t weight_of(Use use) { return use_weights.at(static_cast<std::size_t>(use)); }

/// A name of the fixture that the sources mention.
struct Anchor {
  WordId word;
  std::uint64_t weight;
  bool own;
};

std::vector<Anchor> anchors_of(const Index& index, std::span<const std::string> own,
                               std::span<const std::string> others) {
  std::vector<Anchor> anchors;
  std::set<WordId> seen{0};
  const auto add = [&](const std::string& name, bool is_own) {
    const WordId word = index.find(name);
    if (anchors.size() == most_anchors || !seen.insert(word).second) return;
    const std::uint64_t commonness = std::bit_width(index.places(word).size());
    anchors.push_back({word, (is_own ? 8000 : 2000) / (16 + commonness * commonness), is_own});
  };
  for (const std::string& name : own) add(name, true);
  for (const std::string& name : others) add(name, false);
  return anchors;
}

/// Each place counts only the anchor's nearest mention, so that it takes several anchors to stand out.
void add_nearness(const Index& index, const Anchor& anchor, std::vector<std::uint32_t>& nearness) {
  const auto mentions = index.mentions();
  std::vector<std::size_t> places;
  for (const std::uint32_t place : index.places(anchor.word)) {
    if (mentions[place].use != Use::variable && places.size() < most_places) places.push_back(place);
  }
  std::size_t at = 0;
  for (std::size_t each = 0; each < places.size(); ++each) {
    const std::size_t place = places[each];
    const std::size_t halfway = each + 1 < places.size() ? (place + places[each + 1] + 1) / 2 : mentions.size();
    const std::uint64_t weight = anchor.weight * weight_of(mentions[place].use);
    for (at = std::max(at, place - std::min(place, reach)); at < std::min(halfway, place + reach); ++at) {
      const std::size_t gap = std::max(at, place) - std::min(at, place);
      if (mentions[at].file == mentions[place].file) nearness[at] += static_cast<std::uint32_t>(weight / (8 + gap));
    }
  }
}

/// For each variable, how much it looks like the object: the object's members are read from it, or it has its name.
std::vector<std::uint64_t> likeness_of_subjects(const Index& index, std::span<const Anchor> anchors) {
  std::vector<std::uint64_t> likeness(index.word_count());
  for (const Anchor& anchor : anchors) {
    std::set<WordId> subjects;
    if (anchor.own) subjects.insert(anchor.word);
    for (const std::uint32_t place : index.places(anchor.word)) {
      const Mention& mention = index.mentions()[place];
      if (mention.use >= Use::dotted) subjects.insert(mention.subject);
    }
    for (const WordId subject : subjects) likeness[subject] += anchor.weight * 2;
  }
  likeness[0] = 0;
  return likeness;
}

std::vector<std::uint64_t> scores_by_place(const Index& index, std::span<const Anchor> anchors) {
  constexpr std::uint64_t anywhere = 20;
  const auto mentions = index.mentions();
  std::vector<std::uint32_t> nearness(mentions.size());
  for (const Anchor& anchor : anchors) add_nearness(index, anchor, nearness);
  const std::vector<std::uint64_t> likeness = likeness_of_subjects(index, anchors);
  std::vector<std::uint64_t> scores(index.word_count());
  for (std::size_t at = 0; at < mentions.size(); ++at) {
    const Mention& mention = mentions[at];
    const std::uint64_t fit = anywhere + nearness[at] + (mention.use >= Use::dotted ? likeness[mention.subject] : 0);
    const std::uint64_t score = fit * weight_of(mention.use) * file_weights.at(mention.distance);
    scores[mention.word] = std::max(scores[mention.word], score);
  }
  return scores;
}

/// How the fixture's names are written.
class Naming {
 public:
  Naming(std::span<const std::string> own, std::span<const std::string> others) {
    for (const std::string& name : own) counts_[style_of(name)] += 2;
    for (const std::string& name : others) counts_[style_of(name)] += 1;
    const std::size_t lower = counts_.contains(Style::lower) ? counts_.at(Style::lower) : 0;
    std::size_t most = 0;
    for (const auto& [style, count] : counts_) {
      const bool capital = style == Style::pascal || style == Style::upper;
      if (style == Style::lower || style == Style::other || count <= most || (capital && count < lower)) continue;
      usual_ = style;
      most = count;
    }
  }

  /// `lower` if no name has two parts.
  Style usual() const { return usual_; }

  std::uint64_t weight(std::string_view name) const {
    if (name.size() == 1) return 2;
    const Style style = style_of(name);
    if (style == usual_ || (style == Style::lower && usual_ < Style::pascal)) return 8;
    if (style < Style::pascal && usual_ == Style::lower) return 5;
    return counts_.contains(style) ? 4 : 1;
  }

 private:
  std::map<Style, std::size_t> counts_;
  Style usual_ = Style::lower;
};

}  // namespace

std::vector<std::string> ranked_names(const Index& index, std::span<const std::string> own,
                                      std::span<const std::string> others, std::size_t most) {
  const Naming naming(own, others);
  std::vector<std::uint64_t> scores = scores_by_place(index, anchors_of(index, own, others));
  for (WordId word = 1; word < scores.size(); ++word) scores[word] *= naming.weight(index.text(word));
  const std::vector<WordId> found = by_score(scores);
  const std::vector<std::string> common = split(common_names, " ");

  std::vector<std::string> names;
  std::set<std::string> taken(own.begin(), own.end());
  auto next_found = found.begin();
  auto next_common = common.begin();
  while (names.size() < most && (next_found != found.end() || next_common != common.end())) {
    const bool is_common =
        next_found == found.end() || (next_common != common.end() && (names.size() + 1) % common_share == 0);
    std::string name = is_common ? restyled(*next_common++, naming.usual()) : index.text(*next_found++);
    if (taken.insert(name).second) names.push_back(std::move(name));
  }
  return names;
}

}  // namespace jostle::learn::lexicon
