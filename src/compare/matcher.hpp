#pragma once

#include <limits>
#include <vector>

#include "compare/pairing.hpp"
#include "compare/view.hpp"

namespace jostle::compare {

/// Compares the selections of two documents under the rules. Recursion is bounded by the parser's limit on depth.
class Matcher {
 public:
  Matcher(const RuleSet& rules, const json::Document& left, const json::Document& right, Order order = Order::by_rules);

  /// The innermost values that differ. Stops looking once it has `most`.
  std::vector<Pair> differences(std::size_t most = std::numeric_limits<std::size_t>::max());

  /// For Order::never_counts: the arrays that lack an --unordered, outermost first. None if more than order differs.
  std::vector<Pair> reordered();

 private:
  bool same(Pair pair);
  bool same_scalar(Pair pair) const;
  bool are_like_containers(Pair pair) const;
  void add_differences(Pair pair, std::size_t most, std::vector<Pair>& found);
  void add_reordered(Pair pair, std::vector<Pair>& found);

  /// The children of two containers, paired by name or position.
  std::vector<Pair> side_by_side(Pair containers) const;
  Pairing in_any_order(Pair arrays);

  View left_;
  View right_;
  Effort effort_;
};

}  // namespace jostle::compare
