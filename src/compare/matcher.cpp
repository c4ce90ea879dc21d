#include "compare/matcher.hpp"

#include <algorithm>
#include <cstdint>

#include "compare/tolerance.hpp"
#include "json/string.hpp"

namespace jostle::compare {
namespace {

using json::Kind;

// How many values a search for partners may compare.
constexpr std::uint64_t least_effort = 250'000;
constexpr std::uint64_t effort_per_token = 16;

}  // namespace

Matcher::Matcher(const RuleSet& rules, const json::Document& left, const json::Document& right, Order order)
    : left_(rules, left, order),
      right_(rules, right, order),
      effort_{.limit = least_effort + (effort_per_token * left.size())} {}

std::vector<Pair> Matcher::differences(std::size_t most) {
  std::vector<Pair> found;
  add_differences({left_.top(), right_.top()}, most, found);
  return found;
}

std::vector<Pair> Matcher::reordered() {
  const Pair tops{left_.top(), right_.top()};
  std::vector<Pair> found;
  if (same(tops)) add_reordered(tops, found);
  return found;
}

bool Matcher::are_like_containers(Pair pair) const {
  return pair.left != absent && pair.right != absent && left_.document()[pair.left].is_container() &&
         left_.document().kind(pair.left) == right_.document().kind(pair.right);
}

bool Matcher::same(Pair pair) {
  ++effort_.spent;
  if (pair.left == absent || pair.right == absent || left_.hash(pair.left) != right_.hash(pair.right)) return false;
  if (!are_like_containers(pair)) return same_scalar(pair);
  if (left_.is_unordered(pair.left)) return in_any_order(pair).is_complete();
  return std::ranges::all_of(side_by_side(pair), [&](Pair children) { return same(children); });
}

void Matcher::add_differences(Pair pair, std::size_t most, std::vector<Pair>& found) {
  if (found.size() >= most) return;
  if (!are_like_containers(pair)) {
    if (!same(pair)) found.push_back(pair);
  } else if (!left_.is_unordered(pair.left)) {
    for (const Pair children : side_by_side(pair)) add_differences(children, most, found);
  } else if (const Pairing pairing = in_any_order(pair); !pairing.is_complete()) {
    const std::size_t before = found.size();
    for (const Pair alike : pair_leftovers(pairing, left_, right_)) add_differences(alike, most, found);
    if (found.size() == before) found.push_back(pair);
  }
}

void Matcher::add_reordered(Pair pair, std::vector<Pair>& found) {
  if (!are_like_containers(pair)) return;
  std::vector<Pair> children = side_by_side(pair);
  if (left_.is_unordered(pair.left) && !std::ranges::all_of(children, [&](Pair both) { return same(both); })) {
    if (!left_.is_declared_unordered(pair.left)) found.push_back(pair);
    children = in_any_order(pair).pairs;
  }
  for (const Pair both : children) add_reordered(both, found);
}

Pairing Matcher::in_any_order(Pair arrays) {
  const Ranking ranking = rank_elements(left_, arrays.left, right_, arrays.right);
  return pair_elements(ranking, [&](Pair elements) { return same(elements); }, effort_);
}

bool Matcher::same_scalar(Pair pair) const {
  const json::Document& left = left_.document();
  const json::Document& right = right_.document();
  if (left.text(pair.left) == right.text(pair.right)) return true;
  const Kind kind = left.kind(pair.left);
  if (kind != right.kind(pair.right)) return false;
  if (kind == Kind::string) return json::compare_strings(left.content(pair.left), right.content(pair.right)) == 0;
  if (kind != Kind::number) return false;
  const json::Decimal* const tolerance = left_.tolerance(pair.left);
  if (tolerance == nullptr) return json::same_number(left.text(pair.left), right.text(pair.right));
  return within(json::to_decimal(left.text(pair.left)), json::to_decimal(right.text(pair.right)), *tolerance);
}

std::vector<Pair> Matcher::side_by_side(Pair containers) const {
  const bool named = left_.document().kind(containers.left) == Kind::object;
  const std::vector<TokenId> ours = left_.children(containers.left);
  const std::vector<TokenId> theirs = right_.children(containers.right);
  std::vector<Pair> pairs;
  auto our = ours.begin();
  auto their = theirs.begin();
  while (our != ours.end() && their != theirs.end()) {
    const int order =
        named ? json::compare_strings(left_.document().content(*our - 1), right_.document().content(*their - 1)) : 0;
    pairs.push_back({order <= 0 ? *our++ : absent, order >= 0 ? *their++ : absent});
  }
  for (; our != ours.end(); ++our) pairs.push_back({*our, absent});
  for (; their != theirs.end(); ++their) pairs.push_back({absent, *their});
  return pairs;
}

}  // namespace jostle::compare
