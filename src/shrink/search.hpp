#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

// These searches only ever move to something that they have seen fail, so a program that is not monotonic can cost
// them a smaller answer, but never make the answer wrong.
namespace jostle::shrink {

/// The least n in (passing, failing] for which `fails(n)`, by halving.
template <typename Fails>
std::size_t least_failing(std::size_t passing, std::size_t failing, Fails fails) {
  while (failing - passing > 1) {
    const std::size_t middle = passing + ((failing - passing) / 2);
    (fails(middle) ? failing : passing) = middle;
  }
  return failing;
}

/// The few items that a failure needs, given that all of them fail and none of them passes. Each takes about log n
/// calls of `fails(items)`. After `most` it gives up, and returns a run of items that fails, whose first and last are
/// needed.
template <typename Item, typename Fails>
std::vector<Item> needed_items(std::vector<Item> items, Fails fails, std::size_t most) {
  std::vector<Item> needed;
  const auto with_first = [&](std::size_t count) {
    std::vector<Item> trial(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(count));
    trial.insert(trial.end(), needed.begin(), needed.end());
    return trial;
  };
  while (!items.empty() && needed.size() < most) {
    // The last item of the shortest failing prefix is needed, and nothing after it is.
    const std::size_t count =
        least_failing(0, items.size(), [&](std::size_t first) { return fails(with_first(first)); });
    needed.insert(needed.begin(), items[count - 1]);
    items.erase(items.begin() + static_cast<std::ptrdiff_t>(count) - 1, items.end());
    if (items.empty() || fails(needed)) return needed;
  }
  // The first item of the shortest failing suffix is needed too.
  items = with_first(items.size());
  const auto last = [&](std::size_t count) {
    return std::vector<Item>(items.end() - static_cast<std::ptrdiff_t>(count), items.end());
  };
  return last(least_failing(needed.size(), items.size(), [&](std::size_t count) { return fails(last(count)); }));
}

/// For a handful of items: drops one at a time while the rest fail, and keeps at least one.
template <typename Item, typename Fails>
std::vector<Item> without_needless(std::vector<Item> items, Fails fails) {
  for (std::size_t i = 0; items.size() > 1 && i < items.size();) {
    std::vector<Item> rest = items;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(i++));
    if (!fails(rest)) continue;
    items = std::move(rest);
    i = 0;  // Dropping one can make another needless that was needed before.
  }
  return items;
}

/// Halves items that fail together, and calls `visit(group)` for each group that fails while neither of its halves
/// does, the last first, until that returns false. `fails(group)` returns nothing when it cannot tell any more, and
/// such a group is visited whole.
template <typename Item, typename Fails, typename Visit>
void visit_failing_groups(std::span<const Item> items, Fails fails, const Visit& visit) {
  for (std::vector<std::span<const Item>> open{items}; !open.empty();) {
    const std::span<const Item> group = open.back();
    open.pop_back();
    const std::size_t before = open.size();
    for (const auto half : {group.first(group.size() / 2), group.subspan(group.size() / 2)}) {
      const std::optional<bool> has_failed = group.size() > 1 ? fails(half) : std::optional(false);
      if (!has_failed && !visit(half)) return;
      if (has_failed.value_or(false)) open.push_back(half);
    }
    if (open.size() == before && !visit(group)) return;
  }
}

}  // namespace jostle::shrink
