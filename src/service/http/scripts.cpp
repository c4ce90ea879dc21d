#include "service/http/scripts.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "base/format.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "json/parse.hpp"
#include "service/http/offers.hpp"

namespace jostle::service {
namespace {

/// Every accepted case costs so many requests more, and one to delete each resource.
constexpr std::size_t most_follow_ups = 14;
constexpr std::size_t most_unrelated_reads = 4;

using Rank = std::tuple<bool, bool, bool, std::size_t>;

class ScriptBuilder {
 public:
  ScriptBuilder(const Catalogue& catalogue, const Recipe& tested) : catalogue_(&catalogue), tested_(&tested) {}

  target::Script take() { return std::move(script_); }

  void add_tested() {
    script_.tested = steps_[{tested_->operation, 0}] = add_step(*tested_, false);
    script_.status = tested_->reply.code;
    script_.id_places = tested_->id_places;
  }

  void add_repeat() { add_step(with_unique_fills(*tested_), false); }

  void allow(const std::function<bool(std::size_t)>& may_follow) { may_follow_ = may_follow; }

  /// Returns whether there is an operation for it.
  bool add_deletion(Instance instance) {
    const std::vector<std::size_t> candidates = followers(catalogue_->about[instance.operation]);
    const auto deletion =
        std::ranges::find_if(candidates, [&](std::size_t other) { return (*catalogue_)[other].method == "DELETE"; });
    if (deletion == candidates.end()) return false;
    Recipe recipe = catalogue_->recipe(*deletion);
    for (std::optional<Instance>& maker : recipe.makers) {
      if (maker && maker->operation == instance.operation) maker = instance;
    }
    add_step(recipe, false);
    return true;
  }

  void add_follow_ups() {
    written_ = {tested_->operation};
    for (const std::optional<Instance>& maker : tested_->makers) {
      if (maker && catalogue_->shapes[maker->operation].effect != Effect::reads && is_subject(*maker))
        written_.insert(maker->operation);
    }
    add_read_back();
    add_dependents("GET", written_);
    const std::set<std::size_t> direct = written_;
    for (std::size_t known = 0; known != written_.size();) {
      known = written_.size();
      add_dependents("POST", written_);
      add_dependents("GET", written_);
    }
    add_shared_reads();
    // These would overwrite what the case has written, so they come last.
    add_dependents("PATCH", direct);
    add_dependents("PUT", direct);
    add_deletions();
  }

 private:
  /// Those that may follow. What moves a resource on to another state comes late, and what ends it last.
  std::vector<std::size_t> followers(std::vector<std::size_t> operations) const {
    std::erase_if(operations, [this](std::size_t other) {
      return !catalogue_->recipes[other] || other == tested_->operation || !may_follow_(other);
    });
    std::ranges::sort(operations, {}, [this](std::size_t other) { return rank_of(other); });
    return operations;
  }

  Rank rank_of(std::size_t operation) const {
    const Recipe& recipe = catalogue_->recipe(operation);
    return {catalogue_->shapes[operation].may_end_resource, !recipe.earlier.empty(), recipe.uses_up, operation};
  }

  std::size_t step_of(Instance instance, bool is_plain) {
    if (const auto known = steps_.find(instance); known != steps_.end()) return known->second;
    const std::size_t step = add_step(with_unique_fills(catalogue_->recipe(instance.operation)), is_plain);
    return steps_[instance] = step;
  }

  std::size_t add_step(const Recipe& recipe, bool is_plain) {
    target::Step step = recipe.step;
    if (is_plain && recipe.plain_body) step.body = recipe.plain_body;
    for (std::size_t index = 0; index < recipe.makers.size(); ++index) {
      if (const std::optional<Instance>& maker = recipe.makers[index])
        step.fills[index].step = step_of(*maker, recipe.wants_plain);
    }
    for (const EarlierRequest& earlier : recipe.earlier) add_earlier(earlier, recipe.wants_plain);
    script_.steps.push_back(std::move(step));
    return script_.steps.size() - 1;
  }

  void add_earlier(const EarlierRequest& earlier, bool is_plain) {
    if (!earlier.body) {
      step_of({earlier.operation, 0}, is_plain);
    } else if (changes_of_state_.insert(earlier).second) {
      Recipe recipe = with_unique_fills(catalogue_->recipe(earlier.operation));
      recipe.step.body = earlier.body;
      add_step(recipe, false);
    }
  }

  /// Whether the tested request writes to it or under it, and does not only refer to it.
  bool is_subject(Instance maker) const {
    if (tested_->path.empty()) return catalogue_->shapes[tested_->operation].effect == Effect::changes;
    return tested_->path.back().kind == Supply::Kind::produced && Instance{tested_->path.back().producer, 0} == maker;
  }

  bool is_open(std::size_t other) const {
    return !steps_.contains({other, 0}) && script_.steps.size() - script_.tested <= most_follow_ups;
  }

  bool takes_from(std::size_t other, const std::set<std::size_t>& producers) const {
    return std::ranges::any_of(catalogue_->recipe(other).makers, [&](const std::optional<Instance>& maker) {
      return maker && producers.contains(maker->operation);
    });
  }

  /// The operation that made what the tested one writes.
  std::size_t maker_of_subject() const {
    const bool is_update = tested_->step.method != "POST" && written_.size() > 1;
    return is_update ? *std::ranges::find_if(written_, [this](std::size_t some) { return some != tested_->operation; })
                     : tested_->operation;
  }

  void add_read_back() {
    const std::size_t maker = maker_of_subject();
    const auto can_read = [this](std::size_t other) { return (*catalogue_)[other].method == "GET" && is_open(other); };
    std::optional<std::size_t> reader;
    for (const std::size_t other : followers(catalogue_->on_path_of(tested_->operation))) {
      if (can_read(other) && tested_->step.method != "POST" && takes_from(other, written_)) reader = other;
    }
    for (const std::size_t other : followers(catalogue_->about[maker])) {
      if (!reader && can_read(other)) reader = other;
    }
    if (reader) script_.steps[step_of({*reader, 0}, false)].read_back = target::ReadBack::whole;
    for (const std::size_t other : followers(catalogue_->on_path_of(maker))) {
      if ((*catalogue_)[other].method == "GET" && !steps_.contains({other, 0})) add_list(other, maker, !reader);
    }
  }

  void add_list(std::size_t list, std::size_t maker, bool reads_back) {
    target::Step& step = script_.steps[step_of({list, 0}, false)];
    step.is_shared = true;
    filter_like(step, catalogue_->recipe(maker));
    const std::vector<Supply> ids = offers_of(*catalogue_, maker, "id");
    if (ids.empty() || !ids.front().is_own) return;
    step.key = step.fills.size();
    step.fills.push_back({.from = ids.front().from, .step = steps_.at({maker, 0}), .pointer = ids.front().pointer});
    if (reads_back) step.read_back = target::ReadBack::values;
  }

  /// A list that needs `?category=` shows the new resource only under its own.
  static void filter_like(target::Step& list, const Recipe& maker) {
    const std::size_t query = list.target.find('?');
    const std::optional<json::Document> body = json::try_parse(maker.step.body.value_or("")).document;
    if (query == std::string::npos || !body || body->kind(json::root) != json::Kind::object) return;
    std::vector<std::string> filters = split(list.target.substr(query + 1), "&");
    for (std::string& filter : filters) {
      const std::string name = filter.substr(0, filter.find('='));
      const std::optional<json::TokenId> value = body->member(json::root, name);
      if (filter.find('{') == std::string::npos && value && body->kind(*value) == json::Kind::string &&
          std::ranges::all_of(body->content(*value), is_word_letter))
        filter = formatted("{}={}", name, body->content(*value));
    }
    list.target = list.target.substr(0, query + 1) + joined(filters, "&");
  }

  /// Reports and searches over everything, those under the tested operation's first segment first.
  void add_shared_reads() {
    std::vector<std::size_t> reads = followers(catalogue_->shared_reads);
    std::erase_if(reads, [this](std::size_t read) { return steps_.contains({read, 0}); });
    const std::string& noun = catalogue_->shapes[maker_of_subject()].noun;
    std::ranges::stable_partition(
        reads, [&](std::size_t read) { return (*catalogue_)[read].path.find(noun) != std::string::npos; });
    reads.resize(std::min(reads.size(), most_unrelated_reads));
    for (const std::size_t read : reads) script_.steps[step_of({read, 0}, false)].is_shared = true;
  }

  void add_dependents(std::string_view method, const std::set<std::size_t>& producers) {
    std::set<Rank> waiting;
    const auto add_takers = [&](std::size_t producer) {
      for (const std::size_t other : followers(catalogue_->takers[producer])) {
        if ((*catalogue_)[other].method == method) waiting.insert(rank_of(other));
      }
    };
    std::ranges::for_each(producers, add_takers);
    // The set grows meanwhile. One that a POST brings in, and that ranks before it, is left for the next round.
    for (const Rank& next : waiting) {
      const std::size_t other = std::get<std::size_t>(next);
      if (!is_open(other)) continue;
      step_of({other, 0}, false);
      if (method == "POST" && written_.insert(other).second) add_takers(other);
    }
  }

  /// The last that was made goes first, since it may refer to the others.
  void add_deletions() {
    std::map<std::size_t, Instance, std::greater<>> made;
    for (const auto& [instance, step] : steps_) made.emplace(step, instance);
    for (const auto& [step, instance] : made) add_deletion(instance);
  }

  const Catalogue* catalogue_;
  const Recipe* tested_;
  target::Script script_;
  std::map<Instance, std::size_t> steps_;
  std::set<EarlierRequest> changes_of_state_;
  std::function<bool(std::size_t)> may_follow_;
  std::set<std::size_t> written_;  ///< Those whose resources may hold something of the case.
};

}  // namespace

Recipe with_unique_fills(Recipe recipe) {
  recipe.uniqueness = {};
  for (target::Fill& fill : std::exchange(recipe.unique, {})) {
    recipe.step.fills.push_back(std::move(fill));
    recipe.makers.emplace_back();
  }
  return recipe;
}

target::Script script_for(const Catalogue& catalogue, const Recipe& recipe) {
  ScriptBuilder builder(catalogue, recipe);
  builder.add_tested();
  return builder.take();
}

target::Script script_with_repeat(const Catalogue& catalogue, const Recipe& recipe) {
  ScriptBuilder builder(catalogue, recipe);
  builder.add_repeat();
  builder.add_tested();
  return builder.take();
}

target::Script script_with_duplicate(const Catalogue& catalogue, const Recipe& recipe) {
  target::Script script = script_with_repeat(catalogue, recipe);
  std::vector<target::Fill>& fills = script.steps.back().fills;
  for (std::size_t index = 0; index < fills.size(); ++index) {
    target::Fill& fill = fills[index];
    if (fill.is_fresh() && !fill.member.empty())
      fill = {target::Fill::From::fill, script.tested - 1, std::to_string(index), fill.stand_in, fill.member};
  }
  return script;
}

target::Script script_with_follow_ups(const Catalogue& catalogue, const Recipe& recipe,
                                      const std::function<bool(std::size_t)>& may_follow) {
  ScriptBuilder builder(catalogue, recipe);
  builder.add_tested();
  builder.allow(may_follow);
  builder.add_follow_ups();
  return builder.take();
}

std::vector<target::Script> scripts_with_early_deletion(const Catalogue& catalogue, const Recipe& recipe,
                                                        const std::function<bool(std::size_t)>& may_follow) {
  std::set<Instance> resources{Instance{recipe.operation, 0}};
  for (const std::optional<Instance>& maker : recipe.makers) {
    if (maker) resources.insert(*maker);
  }
  std::vector<target::Script> scripts;
  for (const Instance resource : resources) {
    ScriptBuilder builder(catalogue, recipe);
    builder.add_tested();
    builder.allow(may_follow);
    if (!builder.add_deletion(resource)) continue;
    builder.add_follow_ups();
    scripts.push_back(builder.take());
  }
  return scripts;
}

}  // namespace jostle::service
