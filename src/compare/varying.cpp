#include "compare/varying.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "compare/view.hpp"
#include "json/string.hpp"

namespace jostle::compare {
namespace {

/// The values that one pattern stands for.
struct Shape {
  std::vector<std::uint64_t> sums;              ///< Of their hashes, for each run. 0 where there are none.
  std::map<std::string, std::size_t> children;  ///< By the step that they add to the pattern.

  bool varies() const { return std::ranges::adjacent_find(sums, std::not_equal_to()) != sums.end(); }
};

/// Adds up, for each run, the hashes of the values at each pattern.
class ShapeSums {
 public:
  explicit ShapeSums(std::size_t runs) : runs_(runs) { add_shape(); }

  void add(const View& view, std::size_t run) {
    const json::Document& document = view.document();
    std::vector<std::pair<TokenId, std::size_t>> pending{{view.top(), 0}};
    while (!pending.empty()) {
      const auto [id, shape] = pending.back();
      pending.pop_back();
      const bool container = document[id].is_container();
      shapes_[shape].sums[run] += json::combined(document[id].kind_bits, container ? 0 : view.hash(id));
      if (!container) continue;
      for (const TokenId child : view.children(id)) {
        std::string step = document.is_member(child) ? "" : "/*";
        if (step.empty()) json::append_name(step, json::unescape(document.content(child - 1)));
        pending.emplace_back(child, child_of(shape, step));
      }
    }
  }

  std::vector<std::string> varying(const std::string& top) const {
    std::vector<std::string> found;
    std::vector<std::pair<std::size_t, std::string>> pending{{0, top}};
    while (!pending.empty()) {
      const auto [index, pattern] = std::move(pending.back());
      pending.pop_back();
      const Shape& shape = shapes_[index];
      if (shape.varies() || has_fresh_names(shape)) {
        found.push_back(shape.varies() ? pattern : pattern + "/*");
        continue;
      }
      for (const auto& [step, child] : shape.children) pending.emplace_back(child, pattern + step);
    }
    return found;
  }

 private:
  void add_shape() { shapes_.push_back({.sums = std::vector<std::uint64_t>(runs_)}); }

  std::size_t child_of(std::size_t shape, const std::string& step) {
    const auto [entry, is_new] = shapes_[shape].children.try_emplace(step, shapes_.size());
    const std::size_t child = entry->second;
    if (is_new) add_shape();
    return child;
  }

  /// Whether every run has a name of its own here, as a map by random id has. The next run's names cannot be listed.
  bool has_fresh_names(const Shape& shape) const {
    std::vector<bool> has_own(runs_);
    for (const auto& [step, child] : shape.children) {
      const std::vector<std::uint64_t>& sums = shapes_[child].sums;
      if (std::ranges::count(sums, 0U) + 1 != std::ssize(sums)) continue;
      has_own[static_cast<std::size_t>(std::ranges::max_element(sums) - sums.begin())] = true;
    }
    return std::find(has_own.begin(), has_own.end(), false) == has_own.end();
  }

  std::size_t runs_;
  std::vector<Shape> shapes_;
};

}  // namespace

std::vector<std::string> varying_shapes(const RuleSet& rules, std::span<const json::Document* const> runs) {
  ShapeSums sums(runs.size());
  for (std::size_t run = 0; run < runs.size(); ++run) sums.add(View(rules, *runs[run], Order::by_rules), run);
  return sums.varying(json::shape_of(*runs[0], runs[0]->parents(), rules.selected(*runs[0])));
}

}  // namespace jostle::compare
