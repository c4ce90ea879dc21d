#include "learn/words/words.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "learn/words/index.hpp"

namespace jostle::learn {
namespace {

constexpr std::string_view common_members =
    "id name type description version enabled default options timeout error children parent items value title "
    "status limit count index tags meta metadata format mode debug required optional size offset min max data "
    "message code label kind attributes properties config priority retries language locale encoding";

/// So many places in a list of names have one of those.
constexpr std::size_t places_for_a_common_member = 8;

/// As a value, any of these might be run or reached.
constexpr std::string_view commands_and_hosts =
    " rm rmdir mv cp dd kill killall pkill reboot halt shutdown poweroff init sudo su sh bash chmod chown mkfs mount "
    "umount curl wget ssh truncate shred localhost ";

using Scores = std::vector<double>;

/// Each word gets its nearest use to any of the anchor's. A name that is used everywhere says little.
void add_nearness(const WordIndex& index, std::string_view anchor, Uses kinds, std::ptrdiff_t reach, double weight,
                  Scores& scores) {
  constexpr std::size_t most_anchors = 48;
  const std::span<const WordIndex::Use> uses = index.uses();
  const std::span<const std::uint32_t> places = index.places_of(anchor);
  std::map<std::uint32_t, double> nearest;
  for (std::size_t i = 0; i < places.size(); i += 1 + (places.size() / most_anchors)) {
    const auto at = static_cast<std::ptrdiff_t>(places[i]);
    for (std::ptrdiff_t other = std::max<std::ptrdiff_t>(at - reach, 0); other < std::min(at + reach, std::ssize(uses));
         ++other) {
      const WordIndex::Use& use = uses[static_cast<std::size_t>(other)];
      if ((use.kind & kinds) == 0 || use.file != uses[places[i]].file) continue;
      const double nearness =
          index.weight_of(use) / (1 + (8.0 * static_cast<double>(std::abs(other - at)) / static_cast<double>(reach)));
      double& best = nearest[use.word];
      best = std::max(best, nearness) + (nearness / 16);
    }
  }
  for (const auto& [word, nearness] : nearest)
    scores[word] += weight * std::min(nearness, 2.0) / std::sqrt(1 + (static_cast<double>(places.size()) / 16));
}

std::vector<std::string> best_words(const WordIndex& index, const Scores& scores) {
  std::vector<std::uint32_t> words;
  for (std::uint32_t word = 0; word < scores.size(); ++word) {
    if (scores[word] > 0) words.push_back(word);
  }
  std::ranges::stable_sort(words, std::greater(), [&](std::uint32_t word) { return scores[word]; });
  std::vector<std::string> texts;
  texts.reserve(words.size());
  for (const std::uint32_t word : words) texts.push_back(index.text_of(word));
  return texts;
}

}  // namespace

Words::Words(WordSources sources) : sources_(std::move(sources)) {
  for (const std::string& path : sources_.paths) {
    std::error_code unknown;
    if (!std::filesystem::exists(path, unknown)) fail("--words: there is no file or folder {}", visible(path));
  }
}

Words::Words(Words&&) noexcept = default;
Words& Words::operator=(Words&&) noexcept = default;
Words::~Words() = default;

const WordIndex& Words::index() const {
  if (!index_) {
    index_ = std::make_unique<WordIndex>();
    visit_sources(sources_, [this](const SourceText& source) { index_->add(source); });
  }
  return *index_;
}

std::vector<std::string> Words::names_near(std::span<const std::string> own, std::span<const std::string> others,
                                           std::size_t most) const {
  constexpr std::size_t most_other_names = 64;
  constexpr Uses as_a_name = use_as_member | use_in_quotes;
  const WordIndex& words = index();
  Scores scores(words.size());
  for (const WordIndex::Use& use : words.uses()) {
    if ((use.kind & as_a_name) != 0)
      scores[use.word] = std::min(scores[use.word] + (0.03 * words.weight_of(use)), 0.15);
  }
  for (const std::string& name : own.first(std::min(own.size(), most_other_names)))
    add_nearness(words, name, as_a_name, 150, 1, scores);
  for (const std::string& name : others.first(std::min(others.size(), most_other_names)))
    add_nearness(words, name, as_a_name, 150, 0.25, scores);

  std::set<std::string> taken(own.begin(), own.end());
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (names.size() < most && taken.insert(name).second) names.push_back(name);
  };
  const std::vector<std::string> common = split(common_members, " ");
  auto next_common = common.begin();
  for (const std::string& name : best_words(words, scores)) {
    if (names.size() % places_for_a_common_member == places_for_a_common_member - 1 && next_common != common.end())
      add(*next_common++);
    add(name);
  }
  std::for_each(next_common, common.end(), add);
  return names;
}

std::vector<std::string> Words::values_near(std::string_view name, std::string_view value, std::size_t most) const {
  const bool is_string = value.starts_with('"');
  const std::string_view plain = trimmed(value, "\"");
  if (is_string && !is_identifier(plain)) return {};
  const WordIndex& words = index();
  Scores scores(words.size());
  if (is_string) add_nearness(words, plain, use_in_quotes, 12, 2, scores);
  add_nearness(words, name, is_string ? use_in_quotes : use_as_number, 6, 1, scores);
  std::vector<std::string> values;
  for (const std::string& word : best_words(words, scores)) {
    const bool is_unsafe = commands_and_hosts.find(formatted(" {} ", lower_case(word))) != std::string_view::npos;
    if (values.size() < most && word != plain && word != name && !is_unsafe)
      values.push_back(is_string ? formatted("\"{}\"", word) : word);
  }
  return values;
}

}  // namespace jostle::learn
