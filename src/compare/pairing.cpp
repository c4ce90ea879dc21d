#include "compare/pairing.hpp"

#include <algorithm>
#include <deque>
#include <span>
#include <tuple>

namespace jostle::compare {
namespace {

constexpr std::size_t no_partner = ~std::size_t{0};

/// A bipartite matching. Elements are known by their index in the ranking.
class Partners {
 public:
  Partners(const Ranking& ranking, const std::function<bool(Pair)>& same)
      : left_(ranking.sides[0]),
        right_(ranking.sides[1]),
        same_(&same),
        of_left_(left_.size(), no_partner),
        of_right_(right_.size(), no_partner) {}

  void pair_in_order() {
    for (std::size_t i = 0, j = 0; i < left_.size() && j < right_.size();) {
      if (left_[i].key == right_[j].key && fit(i, j)) {
        join(i++, j++);
      } else if (std::tie(left_[i].key, left_[i].rank) < std::tie(right_[j].key, right_[j].rank)) {
        ++i;
      } else {
        ++j;
      }
    }
  }

  /// False only if some element is proved to have no partner.
  bool pair_the_rest(Effort& effort) {
    searched_by_.assign(right_.size(), no_partner);
    reached_from_.assign(right_.size(), no_partner);
    for (std::size_t i = 0; i < left_.size(); ++i) {
      if (of_left_[i] == no_partner && !find_partner_for(i, effort)) return effort.spent >= effort.limit;
    }
    return true;
  }

  Pairing result() const {
    Pairing pairing;
    for (std::size_t i = 0; i < left_.size(); ++i) {
      if (of_left_[i] == no_partner) {
        pairing.left_over.push_back(left_[i].id);
      } else {
        pairing.pairs.push_back({left_[i].id, right_[of_left_[i]].id});
      }
    }
    for (std::size_t j = 0; j < right_.size(); ++j) {
      if (of_right_[j] == no_partner) pairing.right_over.push_back(right_[j].id);
    }
    std::ranges::sort(pairing.left_over);
    std::ranges::sort(pairing.right_over);
    return pairing;
  }

 private:
  bool fit(std::size_t i, std::size_t j) const { return (*same_)({left_[i].id, right_[j].id}); }

  void join(std::size_t i, std::size_t j) {
    of_left_[i] = j;
    of_right_[j] = i;
  }

  /// Looks, breadth first, for a chain of elements that can each move on to another partner.
  bool find_partner_for(std::size_t unpaired, Effort& effort) {
    const auto candidates = std::ranges::equal_range(right_, left_[unpaired].key, {}, &Ranked::key);
    const auto first = static_cast<std::size_t>(candidates.begin() - right_.begin());
    // A lone pair has been tried, and trying it again at every level of nesting would be exponential.
    if (candidates.size() < 2) return false;
    std::vector<std::size_t> queue{unpaired};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (std::size_t j = first; j < first + candidates.size(); ++j) {
        if (++effort.spent >= effort.limit) return false;
        if (searched_by_[j] == unpaired || !fit(queue[next], j)) continue;
        searched_by_[j] = unpaired;
        reached_from_[j] = queue[next];
        if (of_right_[j] == no_partner) {
          shift_along(j);
          return true;
        }
        queue.push_back(of_right_[j]);
      }
    }
    return false;
  }

  void shift_along(std::size_t free) {
    while (free != no_partner) {
      const std::size_t freed = of_left_[reached_from_[free]];
      join(reached_from_[free], free);
      free = freed;
    }
  }

  std::span<const Ranked> left_;
  std::span<const Ranked> right_;
  const std::function<bool(Pair)>* same_;
  std::vector<std::size_t> of_left_;
  std::vector<std::size_t> of_right_;
  std::vector<std::size_t> searched_by_;
  std::vector<std::size_t> reached_from_;
};

/// A value and the sorted hashes of its children.
struct ChildHashes {
  TokenId id;
  std::vector<std::uint64_t> hashes;
};

ChildHashes child_hashes_of(const View& view, TokenId id) {
  ChildHashes value{id, {}};
  if (!view.document()[id].is_container()) return value;
  for (const TokenId child : view.children(id)) {
    value.hashes.push_back(json::combined(view.step_hash(id, child, value.hashes.size()), view.hash(child)));
  }
  std::ranges::sort(value.hashes);
  return value;
}

std::ptrdiff_t likeness(const ChildHashes& a, const ChildHashes& b) {
  const auto& [few, many] = std::minmax(a, b, [](auto& x, auto& y) { return x.hashes.size() < y.hashes.size(); });
  const std::vector<std::uint64_t>& among = many.hashes;
  return std::ranges::count_if(few.hashes, [&](std::uint64_t hash) { return std::ranges::binary_search(among, hash); });
}

}  // namespace

Pairing pair_elements(const Ranking& ranking, const std::function<bool(Pair)>& same, Effort& effort) {
  Partners partners(ranking, same);
  partners.pair_in_order();
  Pairing pairing = partners.result();
  if (pairing.is_complete() || !ranking.numbers_fit) return pairing;
  if (!std::ranges::equal(ranking.sides[0], ranking.sides[1], {}, &Ranked::key, &Ranked::key)) return pairing;
  const bool paired = partners.pair_the_rest(effort);
  pairing = partners.result();
  return paired ? Pairing{.pairs = std::move(pairing.pairs)} : pairing;
}

std::vector<Pair> pair_leftovers(const Pairing& pairing, const View& left, const View& right) {
  constexpr std::ptrdiff_t most_candidates = 64;
  std::deque<ChildHashes> candidates;
  for (const TokenId id : pairing.right_over) candidates.push_back(child_hashes_of(right, id));
  std::vector<Pair> pairs;
  for (const TokenId id : pairing.left_over) {
    if (candidates.empty()) {
      pairs.push_back({id, absent});
      continue;
    }
    const ChildHashes ours = child_hashes_of(left, id);
    const auto best = std::ranges::max_element(candidates.begin(),
                                               candidates.begin() + std::min(std::ssize(candidates), most_candidates),
                                               {}, [&](const ChildHashes& theirs) { return likeness(ours, theirs); });
    pairs.push_back({id, best->id});
    candidates.erase(best);
  }
  for (const ChildHashes& extra : candidates) pairs.push_back({absent, extra.id});
  return pairs;
}

}  // namespace jostle::compare
