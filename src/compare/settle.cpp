#include "compare/settle.hpp"

#include <algorithm>
#include <iterator>

#include "base/text.hpp"
#include "compare/incidental.hpp"
#include "compare/matcher.hpp"
#include "compare/varying.hpp"

namespace jostle::compare {
namespace {

using Runs = std::span<const json::Document* const>;

RuleSet also_ignoring(RuleSet rules, const Shapes& shapes) {
  for (const std::string& shape : shapes) rules.all.push_back({Rule::Kind::ignore, json::Pattern(shape)});
  return rules;
}

/// The shapes of what `find` reports between the first run and each other one, if no array's order counts.
template <typename Find>
Shapes across_runs(const RuleSet& rules, Runs runs, Find find) {
  Shapes shapes;
  for (const json::Document* const run : runs.subspan(1)) {
    Matcher matcher(rules, *runs[0], *run, Order::never_counts);
    shapes.merge(shapes_of(find(matcher), *runs[0], *run));
  }
  return shapes;
}

/// What has to be ignored because no reordering explains it.
Shapes changing_shapes(const RuleSet& rules, Runs runs) {
  const std::vector<std::string> varying = varying_shapes(rules, runs);
  Shapes shapes(varying.begin(), varying.end());
  // That misses values that swap places between elements, and numbers beyond their tolerance.
  for (;;) {
    const std::size_t known = shapes.size();
    shapes.merge(
        across_runs(also_ignoring(rules, shapes), runs, [](Matcher& matcher) { return matcher.differences(); }));
    if (shapes.size() == known) return shapes;
  }
}

bool leaves_nothing(const RuleSet& rules, const Shapes& ignored, const json::Document& run) {
  const auto hides = [&](const std::string& shape) { return hides_selection(rules, json::Pattern(shape)); };
  return std::ranges::any_of(ignored, hides) ||
         ignored.contains(json::shape_of(run, run.parents(), rules.selected(run)) + "/*");
}

bool has_value_to_compare(const View& view, TokenId id) {
  if (!view.document()[id].is_container() || view.document().children(id).empty()) return true;
  return std::ranges::any_of(view.children(id), [&](TokenId child) { return has_value_to_compare(view, child); });
}

}  // namespace

Shapes shapes_of(std::span<const Pair> values, const json::Document& left, const json::Document& right) {
  if (values.empty()) return {};
  const std::vector<TokenId> left_parents = left.parents();
  const std::vector<TokenId> right_parents = right.parents();
  Shapes shapes;
  for (const Pair pair : values) {
    shapes.insert(pair.left != absent ? json::shape_of(left, left_parents, pair.left)
                                      : json::shape_of(right, right_parents, pair.right));
  }
  return shapes;
}

std::vector<std::string> flag_words(std::string_view flag, const Shapes& patterns) {
  std::vector<std::string> words;
  for (const std::string& pattern : patterns) words.insert(words.end(), {std::string(flag), pattern});
  return words;
}

std::vector<std::string> ignore_incidental(const RuleSet& rules, const json::Document& left,
                                           const json::Document& right, Pair first) {
  const std::vector<TokenId> parents = left.parents();
  const auto is_incidental_pair = [&](Pair pair) {
    if (pair.left == absent || pair.right == absent || left.kind(pair.left) != right.kind(pair.right)) return false;
    TokenId member = pair.left;  // An array's elements go by its name.
    while (member != json::root && !left.is_member(member)) member = parents[member];
    if (member == json::root) return false;
    const json::Kind kind = left.kind(pair.left);
    const std::string_view name = left.content(member - 1);
    if (kind == json::Kind::string) return is_incidental(name, left.content(pair.left), right.content(pair.right));
    return kind == json::Kind::number && is_incidental(name, left.text(pair.left), right.text(pair.right));
  };
  if (!is_incidental_pair(first)) return {};
  const std::vector<Pair> differences = Matcher(rules, left, right).differences();
  if (!std::ranges::all_of(differences, is_incidental_pair)) return {};
  const Shapes shapes = shapes_of(differences, left, right);
  const RuleSet laxer = also_ignoring(rules, shapes);
  const View rest(laxer, left, Order::by_rules);
  if (leaves_nothing(rules, shapes, left) || !has_value_to_compare(rest, rest.top())) return {};
  return flag_words("--ignore", shapes);
}

Comparison::Instability settle_documents(const RuleSet& rules, Runs runs) {
  const Shapes ignored = changing_shapes(rules, runs);
  const Shapes unordered =
      across_runs(also_ignoring(rules, ignored), runs, [](Matcher& matcher) { return matcher.reordered(); });
  Comparison::Instability instability;
  for (const Shapes* const shapes : {&ignored, &unordered}) {
    for (const std::string& shape : *shapes)
      instability.places.push_back(visible(shape.empty() ? whole_output : shape));
  }
  if (leaves_nothing(rules, ignored, *runs[0])) return instability;
  instability.flags = flag_words("--ignore", ignored);
  std::ranges::move(flag_words("--unordered", unordered), std::back_inserter(instability.flags));
  return instability;
}

}  // namespace jostle::compare
