#include "spell/enrich.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <optional>
#include <utility>

#include "base/hash.hpp"
#include "json/parse.hpp"

namespace jostle::spell {
namespace {

using json::TokenId;
using Characters = std::vector<std::string_view>;

// Each is written in the way that most programs accept; the spellings then try the other ways.
constexpr auto usual = std::to_array<std::string_view>(
    {"\u00e9", "\u20ac", "\U0001F600", "/", "<&+", "\\\\", "\\\"", "\\n", "\\u2028", "\\ud83d\\ude80"});
constexpr auto usual_escaped = std::to_array<std::string_view>({"\\u00e9", "\\u20ac", "\\ud83d\\ude00"});

// Of the tries for characters: until one string must have taken them all, and one a harmless letter.
constexpr int tries_for_a_free_string = 7;
constexpr int tries_for_an_open_string = 4;
/// What the search for characters leaves to each other extra. If it has to try them one by one, it leaves half.
constexpr int tries_for_an_extra = 2;

/// Queues the parts of a refused group, whose last `named` items the refusal names. `tries` is none if no item has been
/// taken yet.
template <typename Item>
void queue_parts(std::span<Item> group, std::size_t named, std::optional<int> tries,
                 std::deque<std::span<Item>>& groups) {
  if (!tries) {
    groups.insert(groups.begin(), {group.first(1), group.subspan(1)});
  } else if (named > 0 && named < group.size()) {
    groups.push_front(group.first(group.size() - named));
    groups.push_back(group.last(named));
  } else if (std::cmp_less_equal(group.size() + groups.size(), *tries)) {
    for (std::size_t i = 0; i < group.size(); ++i) groups.push_back(group.subspan(i, 1));
  } else {
    groups.insert(groups.end(), {group.first(group.size() / 2), group.subspan(group.size() / 2)});
  }
}

class Enricher {
 public:
  Enricher(const json::Document& fixture, int tries, const Receive& receive)
      : fixture_(&fixture), tries_(tries), receive_(&receive) {}

  void add_characters(const ExtraRow& row, std::span<const TokenId> strings, int other_extras) {
    start(row);
    const int reserve = other_extras * tries_for_an_extra;
    const std::vector<Offer> offers = offer_characters(*fixture_, strings, usual);
    if (offers.empty() || !taken_offers(offers, {tries_ - tries_for_a_free_string, reserve}).empty()) return;

    // The program may refuse one of the characters in any string.
    const int floor = tries_ - tries_for_an_open_string;
    std::vector<TokenId> open;
    for (const Offer& offer : taken_offers(letters_for(strings), {floor, floor})) open.push_back(offer.front().place);
    best_.erase(row.base);
    const auto takes = [&](const Characters& some) { return attempt(offer_characters(*fixture_, open, some)); };
    const auto names_none = [](std::string_view) { return false; };
    Characters kept = taken_part(Characters(usual.begin(), usual.end()), {reserve / 2, reserve / 2}, takes, names_none);
    if (std::ranges::count(kept, usual.front()) == 0) {
      kept.insert(kept.end(), usual_escaped.begin(), usual_escaped.end());
      takes(kept);
    }
  }

  /// It gets an equal share of the tries that are left.
  void add(const ExtraRow& row, const std::vector<Offer>& offers, int other_extras) {
    start(row);
    const int floor = tries_ - ((tries_ + other_extras) / (other_extras + 1));
    taken_offers(offers, {floor, floor});
  }

  std::vector<Enriched> finish() {
    std::vector<Enriched> all;
    all.reserve(best_.size());
    for (auto& entry : best_) all.push_back(std::move(entry.second));
    return all;
  }

 private:
  /// How many tries a search has to leave.
  struct Floor {
    int while_none_is_taken;
    int afterwards;
  };

  void start(const ExtraRow& row) {
    const auto best = best_.find(row.base);
    earlier_additions_ = best != best_.end() ? best->second.additions : std::vector<json::Addition>();
    extras_ = best != best_.end() ? best->second.extras : std::vector<const ExtraRow*>();
    extras_.push_back(&row);
    last_ = {};
  }

  std::vector<Offer> letters_for(std::span<const TokenId> strings) const {
    std::vector<Offer> offers;
    for (const TokenId id : strings) offers.push_back({{.at = (*fixture_)[id].end - 1, .text = "x", .place = id}});
    return offers;
  }

  std::vector<Offer> taken_offers(std::vector<Offer> offers, Floor floor) {
    const auto is_named = [this](const Offer& offer) {
      const TokenId place = offer.front().place;
      // A shorter name is in most sentences.
      const std::string_view name = fixture_->is_member(place) ? fixture_->content(place - 1) : "";
      return name.size() > 2 && last_.complaint.find(name) != std::string::npos;
    };
    return taken_part(std::move(offers), floor, [this](const auto& some) { return attempt(some); }, is_named);
  }

  /// As many of the items as are taken together, by splitting the groups that are not.
  template <typename Item, typename Takes, typename IsNamed>
  std::vector<Item> taken_part(std::vector<Item> items, Floor floor, Takes takes, IsNamed is_named) {
    std::vector<Item> kept;
    const auto tries = [&] {
      return tries_ - std::max(0, kept.empty() ? floor.while_none_is_taken : floor.afterwards);
    };
    for (std::deque<std::span<Item>> groups{items}; !groups.empty() && tries() > 0 && !last_.is_costly;) {
      const std::span<Item> group = groups.front();
      groups.pop_front();
      std::vector<Item> candidate = kept;
      candidate.insert(candidate.end(), group.begin(), group.end());
      // Until something is taken, the tries go to single items, the most promising first.
      const bool is_tried = !kept.empty() || group.size() == 1 || group.size() == items.size();
      if (is_tried && takes(candidate)) {
        kept = std::move(candidate);
      } else if (group.size() > 1) {
        const auto named = std::ranges::stable_partition(group, std::not_fn(is_named)).size();
        queue_parts(group, named, kept.empty() ? std::nullopt : std::optional(tries()), groups);
      }
    }
    return kept;
  }

  bool attempt(const std::vector<Offer>& offers) {
    if (offers.empty()) return true;
    std::vector<json::Addition> additions = earlier_additions_;
    for (const Offer& offer : offers) additions.insert(additions.end(), offer.begin(), offer.end());
    json::lay_out(additions);
    std::string bytes = json::extended_text(*fixture_, additions);
    const auto [complaint, is_new] = complaints_.try_emplace(hash(bytes));
    last_.complaint = complaint->second;
    if (tries_ <= 0 || last_.is_costly || !is_new) return false;
    --tries_;
    // A copy may lie deeper than any document can be.
    std::optional<json::Document> document = json::try_parse(std::move(bytes)).document;
    if (!document) return false;
    const Base base = extras_.back()->base;
    last_ = (*receive_)(base, *document);
    complaint->second = last_.complaint;
    if (last_.is_taken)
      best_.insert_or_assign(base, Enriched{base, std::move(*document), std::move(additions), extras_});
    return last_.is_taken;
  }

  const json::Document* fixture_;
  int tries_;
  const Receive* receive_;
  std::map<std::uint64_t, std::string> complaints_;  ///< By the hash of each document that was tried.
  std::map<Base, Enriched> best_;

  // For the extra that is being added.
  std::vector<json::Addition> earlier_additions_;
  std::vector<const ExtraRow*> extras_;  ///< It is the last.
  Reception last_;
};

}  // namespace

std::optional<Enriched> with_strings_alone(const Enriched& richer, const json::Document& fixture) {
  std::vector<json::Addition> additions = richer.additions;
  std::erase_if(additions, [&](const json::Addition& one) { return fixture.kind(one.place) != json::Kind::string; });
  if (additions.empty()) return std::nullopt;
  json::lay_out(additions);
  std::vector<const ExtraRow*> extras = richer.extras;
  std::erase_if(extras, [](const ExtraRow* row) { return !row->is_in_strings; });
  return Enriched{Base::richer_strings, json::parse(json::extended_text(fixture, additions), "a richer fixture"),
                  std::move(additions), std::move(extras)};
}

std::vector<Enriched> enrich(const json::Document& fixture, std::span<const json::TokenId> strings,
                             std::span<const ExtraRow* const> wanted, int most_tries, const Receive& receive,
                             const std::vector<Offer>& schema_members) {
  std::vector<std::pair<const ExtraRow*, std::vector<Offer>>> others;
  for (const ExtraRow* row : wanted) {
    std::vector<Offer> offers =
        row->extra == Extra::schema_member ? schema_members : offer_extra(fixture, strings, *row);
    if (!offers.empty()) others.emplace_back(row, std::move(offers));
  }
  auto left = static_cast<int>(others.size());
  Enricher enricher(fixture, most_tries, receive);
  if (const auto row = std::ranges::find(wanted, Extra::characters, &ExtraRow::extra); row != wanted.end())
    enricher.add_characters(**row, strings, left);
  for (const auto& [row, offers] : others) enricher.add(*row, offers, --left);
  return enricher.finish();
}

}  // namespace jostle::spell
