// Finds the shapes of every slot that can be reached from the root.
#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "json/string.hpp"
#include "schema/make/branches.hpp"
#include "schema/make/graph.hpp"
#include "schema/make/listed.hpp"
#include "schema/make/member_names.hpp"
#include "schema/make/numbers.hpp"
#include "schema/make/strings.hpp"

namespace jostle::schema::make {
namespace {

/// How many levels of required values are solved to see whether a branch is possible. measure() sees the rest.
constexpr int max_lookahead = 6;
constexpr std::uint64_t max_few_values = 100;
constexpr std::uint64_t max_counted_values = 10'000;

constexpr std::array solved_types = {type::string, type::number, type::boolean, type::object, type::array, type::null};

/// The types that a keyword says something about.
Types subject_of(Keyword keyword) {
  if (keyword >= Keyword::minimum && keyword <= Keyword::multiple_of) return type::number;
  if (keyword >= Keyword::min_length && keyword <= Keyword::format) return type::string;
  if (keyword >= Keyword::prefix_items && keyword <= Keyword::unevaluated_items) return type::array;
  return keyword >= Keyword::properties && keyword <= Keyword::unevaluated_properties ? type::object : Types{0};
}

/// A schema with `properties` and no `type` allows a number, but nobody means it to.
bool is_intended(const Schema& schema, const Rules& rules) {
  Types subjects = 0;
  for (const NodeId id : rules.nodes) {
    if (schema[id].types != type::any) return true;
    for (const auto& each : schema[id].keywords) subjects |= subject_of(each.first);
  }
  return subjects == 0 || (subjects & rules.types) != 0;
}

bool has_samples(const Node& node) { return node.is_false || node.default_value || !node.examples.empty(); }

class Solver {
 public:
  Solver(Graph& graph, const GraphOptions& options) : graph_(graph), schema_(graph.schema), options_(options) {}

  void run() {
    std::vector<SlotId> queue = {slot_for({Term{schema_.root}}, theme_of(""))};
    std::vector<bool> is_queued = {true};
    const auto reach = [&](SlotId id) {
      is_queued.resize(graph_.slots.size());
      if (!is_queued[id]) queue.push_back(id);
      is_queued[id] = true;
    };
    for (std::size_t next = 0; next < queue.size();) {
      const SlotId id = queue[next++];
      find_shapes(id);
      for (const Shape& shape : graph_[id].shapes) {
        for (const Child& child : shape.children) reach(child.slot);
        std::ranges::for_each(shape.breaches, reach);
      }
    }
    graph_.is_incomplete = effort_.is_used_up();
  }

 private:
  enum class Progress : std::uint8_t { waiting, started, done };

  /// Places with the same demands share a slot, which keeps the graph of a recursive schema finite.
  SlotId slot_for(Terms terms, const Theme& theme) {
    for (Term& term : terms) {
      const auto is_alias = [](const Node& node) {
        return node.keywords.size() == 1 && node.refs.size() == 1 && !has_samples(node);
      };
      while (term.demand != Demand::own_keywords && is_alias(schema_[term.node]))
        term.node = schema_[term.node].refs[0];
    }
    std::erase_if(terms, [&](Term term) {
      return term.demand != Demand::fails && schema_[term.node].keywords.empty() && !has_samples(schema_[term.node]);
    });
    std::ranges::sort(terms);
    terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
    effort_.spend(100 + 10 * terms.size());
    const auto [known, is_new] = ids_.try_emplace({terms, &theme}, static_cast<SlotId>(graph_.slots.size()));
    if (is_new) {
      graph_.slots.push_back({.terms = std::move(terms), .theme = &theme});
      progress_.push_back(Progress::waiting);
      effort_.spend(1000);
    }
    return known->second;
  }

  SlotId member_slot(const Slot& parent, const Rules& rules, std::string_view name, bool is_made_up) {
    effort_.spend(10 * rules.nodes.size() + rules.member_terms.size());
    // The values of a map are what its name says, as in `ports` or `servers`.
    const bool is_like_parent = parent.theme->is_table || (is_made_up && !parent.theme->role.empty());
    const Theme& theme = is_like_parent ? *parent.theme : theme_of(is_made_up ? "" : name);
    return slot_for(terms_of_member(schema_, rules, name), theme);
  }

  /// True in doubt.
  bool may_have_value(SlotId id) {
    if (lookahead_ < max_lookahead) find_shapes(id);
    return progress_[id] != Progress::done || !graph_[id].shapes.empty();
  }

  void find_shapes(SlotId id) {
    if (progress_[id] != Progress::waiting) return;
    progress_[id] = Progress::started;
    ++lookahead_;
    Slot& slot = graph_.slots[id];
    if (!effort_.is_used_up()) {
      add_listed_shapes(schema_, slot, effort_);
      const bool has_skipped = build_shapes(slot, false);
      const auto is_usual = [](const Shape& shape) { return shape.tier == Tier::usual; };
      if (options_.fixture != nullptr && slot.has_unfound_values && std::ranges::none_of(slot.shapes, is_usual)) {
        borrow_value(schema_, slot, *options_.fixture, effort_);
      }
      if (has_skipped && std::ranges::none_of(slot.shapes, is_usual)) build_shapes(slot, true);
    }
    --lookahead_;
    progress_[id] = Progress::done;
  }

  /// Builds the shapes that are intended, or else the others. Returns whether there are any of the other sort.
  bool build_shapes(Slot& slot, bool wants_unintended) {
    bool has_skipped = false;
    const auto accept = [&](const Rules& rules) {
      const bool is_meant = is_intended(schema_, rules);
      // Null costs nothing, and is the way out for a schema that would otherwise need itself without end.
      if (is_meant == wants_unintended && (rules.types != type::null || wants_unintended)) return has_skipped = true;
      return add_shape(slot, {.tier = is_meant ? Tier::usual : Tier::unintended, .rules = rules});
    };
    const BranchVisitor visitor{[&](const Rules& rules) { return is_possible(slot, rules); }, accept};
    Types allowed = type::any;
    for (const Term term : slot.terms) allowed &= term.demand == Demand::fails ? type::any : schema_[term.node].types;
    for (const Types types : solved_types) {
      if ((types & allowed) != 0) visit_branches(schema_, slot.terms, types, visitor, effort_);
    }
    return has_skipped;
  }

  bool allows(const Rules& rules, std::string_view name) const {
    return std::ranges::all_of(rules.nodes, [&](NodeId id) { return allows_name(schema_, schema_[id], name); });
  }

  bool is_possible(Slot& slot, const Rules& rules) {
    const auto has_value = [&](SlotId id) {
      if (may_have_value(id)) return true;
      if (!slot.obstacle) slot.obstacle = id;
      return false;
    };
    if (rules.types == type::array && rules.size.least > 0) {
      for (const Child& run : runs_of(slot, rules)) {
        if (!has_value(run.slot)) return false;
        if (run.end >= rules.size.least) break;
      }
    }
    return std::ranges::all_of(rules.required, [&](std::string_view name) {
      return allows(rules, name) && has_value(member_slot(slot, rules, name, false));
    });
  }

  bool add_shape(Slot& slot, Shape shape) {
    effort_.spend(2000 + 4 * shape.rules.nodes.size());
    const Types types = shape.rules.types;
    slot.is_too_large = slot.is_too_large || (types == type::object && shape.rules.size.least > max_made_up_names);
    if (types == type::object || types == type::array) {
      if (!(types == type::object ? fill_object(slot, shape) : fill_array(slot, shape))) return false;
    } else {
      fill_scalar(slot, shape);
      slot.has_unfound_values = slot.has_unfound_values || shape.values.empty() || shape.tier == Tier::last_resort;
      if (shape.values.empty()) return false;
      const auto is_same = [&](const Shape& other) { return other.form == shape.form && other.values == shape.values; };
      if (std::ranges::any_of(slot.shapes, is_same)) return true;
    }
    if (options_.with_breaches) add_breaches(slot, shape);
    slot.shapes.push_back(std::move(shape));
    return true;
  }

  void fill_scalar(Slot& slot, Shape& shape) {
    if (shape.rules.types == type::string) {
      shape.form = Form::string;
      find_strings(graph_, slot, shape, effort_);
    } else if ((shape.rules.types & type::number) != 0) {
      shape.form = Form::number;
      effort_.spend(5000);
      find_numbers(schema_, slot, shape);
    } else {
      shape.form = Form::constant;
      shape.values = {"true", "false"};
      if (shape.rules.types == type::null) shape.values = {"null"};
      std::erase_if(shape.values, [&](const std::string& text) { return !meets(schema_, slot.terms, text); });
    }
  }

  std::vector<Child> runs_of(const Slot& slot, const Rules& rules) {
    std::set<std::uint64_t> ends = {unlimited};
    for (const NodeId id : rules.nodes) {
      for (std::uint64_t end = 1; end <= schema_[id].prefix_items.size(); ++end) ends.insert(end);
    }
    for (const ItemTerm& each : rules.item_terms)
      ends.insert({each.positions.least, std::min(each.positions.most + 1, unlimited)});
    ends.erase(0);
    std::vector<Child> runs;
    runs.reserve(ends.size());
    for (const std::uint64_t end : ends) {
      runs.push_back({.slot = slot_for(terms_of_item(schema_, rules, end - 1), *slot.theme), .end = end});
    }
    return runs;
  }

  bool fill_array(const Slot& slot, Shape& shape) {
    shape.form = Form::array;
    shape.children = runs_of(slot, shape.rules);
    shape.is_unique = std::ranges::any_of(shape.rules.nodes, [&](NodeId id) { return schema_[id].unique_items; });
    if (shape.is_unique && shape.children.size() == 1) {
      const std::uint64_t count = value_count(shape.children.front().slot);
      if (count <= max_few_values || count < shape.rules.size.least) shape.rules.size.narrow({0, count});
    }
    return !shape.rules.size.is_empty();
  }

  /// Unlimited unless there are plainly few.
  std::uint64_t value_count(SlotId id) {
    if (!may_have_value(id)) return 0;
    std::uint64_t count = progress_[id] == Progress::done ? 0 : unlimited;
    for (const Shape& shape : graph_[id].shapes) {
      if (shape.has_children() || shape.form == Form::string || count > max_counted_values) return unlimited;
      const auto points = static_cast<std::uint64_t>(std::max<std::int64_t>(shape.grid.last - shape.grid.first + 1, 0));
      if (shape.form != Form::example) count += std::max<std::uint64_t>(points, shape.values.size());
    }
    return count > max_counted_values ? unlimited : count;
  }

  Child member_named(const Slot& slot, const Rules& rules, std::string_view name, bool is_required, bool is_made_up) {
    Child member{.slot = member_slot(slot, rules, name, is_made_up),
                 .name = std::string(name),
                 .key = json::quote(name) + ':',
                 .is_made_up = is_made_up};
    if (is_required) member.presence = Presence::required;
    if (includes(rules.forbidden, name) || !allows(rules, name)) member.presence = Presence::forbidden;
    return member;
  }

  bool fill_object(const Slot& slot, Shape& shape) {
    const Rules& rules = shape.rules;
    shape.form = Form::object;
    const std::set<std::string_view> required(rules.required.begin(), rules.required.end());
    std::set<std::string, std::less<>> names;
    std::uint64_t usable = 0;
    const auto add = [&](std::string_view name, bool is_made_up) {
      if (effort_.is_used_up() || !names.emplace(name).second) return;
      Child member = member_named(slot, rules, name, required.contains(name), is_made_up);
      if (is_made_up && (member.presence == Presence::forbidden || !may_have_value(member.slot))) return;
      if (member.presence != Presence::forbidden && (rules.size.least == 0 || may_have_value(member.slot))) ++usable;
      effort_.spend(500 + name.size() + rules.required.size() + rules.forbidden.size());
      shape.children.push_back(std::move(member));
    };
    for (const NodeId id : rules.nodes) {
      for (const Property& each : schema_[id].properties) {
        if (schema_[each.schema].is_ignored && !required.contains(each.name)) names.insert(each.name);
        add(each.name, false);
      }
    }
    for (const std::string_view name : rules.required) add(name, false);
    for (const std::string_view name : rules.forbidden) add(name, false);
    const std::uint64_t declared = shape.children.size();
    for (const std::string& name : made_up_names(graph_, *slot.theme, rules, usable, name_slot(rules), effort_))
      add(name, true);
    if (shape.children.size() > declared && takes_any_name(schema_, rules)) shape.open_member = declared;
    return usable >= rules.size.least && !effort_.is_used_up();
  }

  /// The strings that `propertyNames` allows, if the rules have it.
  const Slot* name_slot(const Rules& rules) {
    Terms terms;
    for (const NodeId id : rules.nodes) {
      if (const auto names = schema_[id].property_names) terms.push_back({*names});
    }
    if (terms.empty()) return nullptr;
    const SlotId id = slot_for(std::move(terms), theme_of(""));
    // Its own members could have `propertyNames` again, to any depth.
    if (lookahead_ < 2 * max_lookahead) find_shapes(id);
    return &graph_[id];
  }

  void add_breaches(const Slot& slot, Shape& shape) {
    // A breach needs none of its own.
    if (std::ranges::find(slot.terms, Demand::own_keywords, &Term::demand) != slot.terms.end()) return;
    const auto add = [&](NodeId also) {
      Terms terms = {Term{also}};
      for (const NodeId id : shape.rules.nodes) terms.push_back({id, Demand::own_keywords});
      shape.breaches.push_back(slot_for(std::move(terms), *slot.theme));
    };
    for (const NodeId id : shape.rules.nodes) {
      const Node& node = schema_[id];
      if (node.negation && negations_.insert(id).second) add(*node.negation);
      const auto other =
          std::ranges::find_if(node.one_of, [&](NodeId each) { return !includes(shape.rules.nodes, each); });
      if (other != node.one_of.end() && overlaps_.insert(id).second) add(*other);
    }
  }

  Graph& graph_;
  const Schema& schema_;
  const GraphOptions& options_;
  Effort effort_;
  std::map<std::pair<Terms, const Theme*>, SlotId> ids_;
  std::vector<Progress> progress_;
  int lookahead_ = 0;
  std::set<NodeId> negations_;  ///< The nodes whose `not` has a breach.
  std::set<NodeId> overlaps_;   ///< The same for `oneOf`.
};

}  // namespace

const Child& Shape::run_at(std::uint64_t position) const {
  return *std::ranges::upper_bound(children, position, {}, &Child::end);
}

const PatternStrings& Graph::sampler_for(const Pattern& pattern) {
  return samplers.try_emplace(&pattern, pattern.source(), alphabets).first->second;
}

Graph solve(const Schema& schema, const GraphOptions& options) {
  Graph graph{schema};
  Solver(graph, options).run();
  measure(graph, options.fixture == nullptr);
  plan_turns(graph);
  return graph;
}

}  // namespace jostle::schema::make
