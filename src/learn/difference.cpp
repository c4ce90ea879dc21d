#include "learn/difference.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <set>
#include <string>

#include "base/quantity.hpp"
#include "json/compare.hpp"
#include "json/string.hpp"

namespace jostle::learn {
namespace {

using json::Document;
using json::TokenId;
using Values = std::vector<TokenId>;

class Differ {
 public:
  Differ(const Document& original, const Document& variant) : original_(&original), variant_(&variant) {}

  std::vector<Difference> run() {
    for (pair_unless_same(json::root, json::root); !pending_.empty();) {
      const auto [ours, theirs] = pending_.back();
      pending_.pop_back();
      const json::Kind kind = original_->kind(ours);
      // To empty a container is one change.
      if (kind != variant_->kind(theirs) || !(*original_)[ours].is_container() || variant_->children(theirs).empty()) {
        found_.push_back({Difference::Kind::replaced, ours, theirs});
      } else if (kind == json::Kind::object) {
        pair_members(ours, theirs);
      } else {
        pair_elements(ours, theirs);
      }
    }
    std::ranges::stable_sort(found_, {}, &Difference::ours);
    return std::move(found_);
  }

 private:
  bool is_same(TokenId ours, TokenId theirs) const {
    return original_->text(ours) == variant_->text(theirs) ||
           !json::first_difference({original_, ours}, {variant_, theirs});
  }

  void pair_unless_same(TokenId ours, TokenId theirs) {
    if (!is_same(ours, theirs)) pending_.emplace_back(ours, theirs);
  }

  void pair_members(TokenId ours, TokenId theirs) {
    std::map<std::string, TokenId> unpaired;
    std::optional<TokenId> last;
    for (const TokenId value : original_->children(ours))
      unpaired.emplace(json::unescape(original_->content(value - 1)), last.emplace(value));
    for (const TokenId value : variant_->children(theirs)) {
      if (const auto partner = unpaired.extract(json::unescape(variant_->content(value - 1)))) {
        pair_unless_same(partner.mapped(), value);
      } else {
        found_.push_back({Difference::Kind::added, ours, value, last});
      }
    }
    for (const auto& [name, value] : unpaired) found_.push_back({Difference::Kind::removed, value, theirs});
  }

  void pair_elements(TokenId ours, TokenId theirs) {
    Values before = original_->children(ours).to_vector();
    Values after = variant_->children(theirs).to_vector();
    std::size_t at = 0;
    const auto is_last_pair = [&] { return before.size() == at + 1 && after.size() == at + 1; };
    while (at < std::min(before.size(), after.size()) && is_same(before[at], after[at])) ++at;
    while (at < std::min(before.size(), after.size()) && !is_last_pair() && is_same(before.back(), after.back())) {
      before.pop_back();
      after.pop_back();
    }
    // Those loops have ended at pairs that differ.
    for (const std::size_t first = at; at < std::min(before.size(), after.size()); ++at) {
      if (at == first || is_last_pair() || !is_same(before[at], after[at]))
        pending_.emplace_back(before[at], after[at]);
    }
    const auto last = at > 0 ? std::optional(before[at - 1]) : std::nullopt;
    for (const TokenId value : std::span(after).subspan(at))
      found_.push_back({Difference::Kind::added, ours, value, last});
    for (const TokenId value : std::span(before).subspan(at))
      found_.push_back({Difference::Kind::removed, value, theirs});
  }

  const Document* original_;
  const Document* variant_;
  std::vector<std::pair<TokenId, TokenId>> pending_;  ///< Each pair differs.
  std::vector<Difference> found_;
};

/// What one container loses and gains. Its commas depend on all of that.
struct Entries {
  std::set<TokenId> removed;
  std::vector<const Difference*> added;
};

void add_edits(const Document& original, const Document& variant, TokenId container, const Entries& entries,
               json::Edits& edits) {
  const Values children = original.children(container).to_vector();
  const auto is_removed = [&](TokenId child) { return entries.removed.contains(child); };
  Values kept = children;
  std::erase_if(kept, is_removed);
  for (const Difference* added : entries.added) {
    std::string text(variant.text(variant.entry(added->theirs)));
    const auto next = added->after ? std::ranges::upper_bound(kept, *added->after) : kept.begin();
    const json::Offset at = next == kept.begin() ? original[container].begin + 1 : original[*std::prev(next)].end;
    if (next != kept.begin()) text.insert(text.begin(), ',');
    if (next == kept.begin() && (!kept.empty() || added != entries.added.back())) text += ',';
    edits.emplace_back(json::Splice{{at, at}, std::move(text)});
  }
  for (auto first = children.begin(); (first = std::find_if(first, children.end(), is_removed)) != children.end();) {
    const auto end = std::find_if_not(first, children.end(), is_removed);
    edits.emplace_back(json::Splice{json::removal(original, *first, *std::prev(end)), ""});
    first = end;
  }
}

Rarity rarity_of_value(const Document& document, TokenId value) {
  constexpr std::size_t longest_everyday = 1100;
  constexpr std::size_t longest_unusual = 11'000;
  constexpr std::size_t deepest_unusual = 64;
  constexpr std::size_t longest_everyday_number = 17;
  constexpr double largest_unusual_number = 1e300;
  constexpr double smallest_unusual_number = 1e-300;
  const std::string_view text = document.text(value);
  if (text.size() > longest_unusual || text.find_first_not_of('[') > deepest_unusual) return Rarity::extreme;
  if (document.kind(value) != json::Kind::number) {
    return text.size() > longest_everyday || text.find("\\u0000") != std::string_view::npos ? Rarity::unusual
                                                                                            : Rarity::everyday;
  }
  const double size = std::abs(real_number(text).value_or(HUGE_VAL));
  if (size > largest_unusual_number || (size > 0 && size < smallest_unusual_number)) return Rarity::extreme;
  return size >= INT32_MAX || text.size() > longest_everyday_number ? Rarity::unusual : Rarity::everyday;
}

}  // namespace

std::vector<Difference> differences(const Document& original, const Document& variant) {
  return Differ(original, variant).run();
}

json::Edits edits_for(const Document& original, const Document& variant, std::span<const Difference> chosen) {
  const Values parents = original.parents();
  std::map<TokenId, Entries> containers;
  json::Edits edits;
  for (const Difference& difference : chosen) {
    if (difference.kind == Difference::Kind::replaced) {
      edits.emplace_back(json::Splice{original.span(difference.ours), std::string(variant.text(difference.theirs))});
    } else if (difference.kind == Difference::Kind::removed) {
      containers[parents[difference.ours]].removed.insert(difference.ours);
    } else {
      containers[difference.ours].added.push_back(&difference);
    }
  }
  for (const auto& [container, entries] : containers) add_edits(original, variant, container, entries, edits);
  return edits;
}

Rarity rarity_of(const Document& original, const Document& variant, const Difference& difference) {
  if (difference.kind == Difference::Kind::removed) return Rarity::everyday;
  const json::Kind kind = variant.kind(difference.theirs);
  const bool is_retyped = difference.kind == Difference::Kind::replaced && kind != original.kind(difference.ours) &&
                          (kind != json::Kind::null || difference.ours == json::root);
  return std::max(is_retyped ? Rarity::unusual : Rarity::everyday, rarity_of_value(variant, difference.theirs));
}

}  // namespace jostle::learn
