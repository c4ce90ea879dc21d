#include "schema/make/branches.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "base/random.hpp"
#include "schema/make/options.hpp"

namespace jostle::schema::make {
namespace {

constexpr std::size_t max_dead_ends = 300;
constexpr std::size_t max_open_choices = 1000;
constexpr std::size_t max_solutions = 1000;
constexpr std::size_t visited_ways_to_fail = 3;
constexpr std::uint64_t mixtures = 4;

/// A choice and one of its options.
using Pick = std::pair<Choice, std::size_t>;

/// The index of the decision that led to a choice.
using Cause = std::optional<std::size_t>;

struct OpenChoice {
  Choice choice;
  Cause cause;
};

struct Decision {
  Pick pick;
  Cause cause;
  std::size_t worth_visiting;  ///< How many of the choice's options.
};

struct State {
  Rules rules;
  std::vector<NodeId> failing;
  std::vector<OpenChoice> open;
  std::vector<Decision> decisions;
};

/// A choice whose options are being tried.
struct Fork {
  State before;
  OpenChoice at;
  std::vector<Option> ways;  ///< For a node that must fail.
  std::size_t count = 0;
  std::size_t next = 0;
  std::size_t tries_left = 0;
};

class BranchSearch {
 public:
  BranchSearch(const Schema& schema, const BranchVisitor& visitor, Effort& effort)
      : schema_(schema), visitor_(visitor), effort_(effort) {}

  void run(const Terms& terms, Types types) {
    State start{.rules = Rules{.types = types}};
    for (const Term term : terms) {
      if (term.demand != Demand::own_keywords && !apply(start, term, {})) return;
    }
    for (const Term term : terms) {
      if (term.demand == Demand::own_keywords && !apply(start, term, {})) return;
    }
    if (!visitor_.is_possible(start.rules)) return;
    for (wanted_.emplace_back(); !wanted_.empty() && found_.size() < max_solutions; wanted_.pop_front()) {
      if (wanted_.front().empty() || !taken_.contains(wanted_.front().front())) solve(start, wanted_.front());
    }
    for (std::uint64_t seed = 0; has_independent_choices_ && seed < mixtures; ++seed) {
      random_.emplace(seed);
      solve(start, {});
    }
  }

 private:
  bool apply(State& state, Term term, Cause cause) {
    effort_.spend(10 + (state.rules.nodes.size() + state.failing.size()) / 8);
    const bool is_failing = includes(state.failing, term.node);
    const bool is_holding = includes(state.rules.nodes, term.node);
    if (term.demand == Demand::fails) {
      if (is_failing || is_holding) return !is_holding;
      state.failing.push_back(term.node);
      state.open.push_back({Choice{term.node}, cause});
      return true;
    }
    if (is_failing || is_holding) return !is_failing;
    const Node& node = schema_[term.node];
    effort_.spend(node.required.size() * (node.required.size() + state.rules.required.size()));
    if (effort_.is_used_up() || !state.rules.add(schema_, term.node)) return false;
    if (term.demand == Demand::own_keywords) return true;
    for (const Choice choice : choices_of(schema_, term.node, state.rules.types)) state.open.push_back({choice, cause});
    const auto holds = [&](NodeId id) { return apply(state, {id}, cause); };
    return std::ranges::all_of(node.refs, holds) && std::ranges::all_of(node.all_of, holds) &&
           (!node.negation || apply(state, {*node.negation, Demand::fails}, cause));
  }

  /// The wanted picks come first, so that the others adapt to them. Failing comes last, when most is known.
  static OpenChoice take_choice(State& state, const std::vector<Pick>& wanted) {
    auto next = std::ranges::find_if(state.open, [&](const OpenChoice& each) {
      return std::ranges::find(wanted, each.choice, &Pick::first) != wanted.end();
    });
    if (next == state.open.end()) {
      next = std::ranges::find_if(state.open, [](const auto& each) { return each.choice.keyword != Keyword::never; });
    }
    if (next == state.open.end()) next = state.open.begin();
    const OpenChoice taken = *next;
    state.open.erase(next);
    return taken;
  }

  /// Nothing if no choice is left that needs a decision.
  std::optional<Fork> next_fork(State& state, const std::vector<Pick>& wanted) {
    while (!state.open.empty()) {
      Fork fork{.at = take_choice(state, wanted)};
      const Choice choice = fork.at.choice;
      const bool must_fail = choice.keyword == Keyword::never;
      if (must_fail && !effort_.is_used_up()) fork.ways = ways_to_fail(schema_, state.rules, choice.node);
      effort_.spend(state.open.size() + (100 + state.rules.nodes.size()) * (1 + fork.ways.size()));
      if (!fork.ways.empty() && fork.ways.front().loss == Loss::none) continue;
      fork.count = fork.tries_left = must_fail ? fork.ways.size() : option_count(schema_, choice);
      if (const auto pick = std::ranges::find(wanted, choice, &Pick::first); pick != wanted.end()) {
        fork.next = pick->second;
        fork.tries_left = fork.next < fork.count ? 1 : 0;
      } else if (random_ && !must_fail) {
        fork.next = random_->below(fork.count);
      }
      fork.before = std::move(state);
      return fork;
    }
    return std::nullopt;
  }

  static std::size_t worth_visiting(const Fork& fork) {
    if (fork.at.choice.keyword == Keyword::contains) return 0;
    if (fork.ways.empty()) return fork.count;
    // If each way rules out something of worth, no one of them should be the only one.
    const auto costly = static_cast<std::size_t>(std::ranges::count(fork.ways, Loss::some, &Option::loss));
    return fork.ways.front().loss == Loss::some ? std::min(costly, visited_ways_to_fail) : 0;
  }

  std::optional<State> try_next_option(Fork& fork) {
    const std::size_t index = fork.next++ % fork.count;
    --fork.tries_left;
    State state = fork.before;
    effort_.spend(100 + state.open.size() + state.decisions.size() + state.rules.nodes.size());
    const Option option = fork.ways.empty() ? option_at(schema_, state.rules, fork.at.choice, index) : fork.ways[index];
    const Cause cause = state.decisions.size();
    state.decisions.push_back({Pick{fork.at.choice, index}, fork.at.cause, worth_visiting(fork)});
    if (!state.rules.add(option.rules)) return std::nullopt;
    if (!std::ranges::all_of(option.terms, [&](Term term) { return apply(state, term, cause); })) return std::nullopt;
    const bool only_forbids = !option.rules.forbidden.empty() && option.rules.required.empty();
    if (!only_forbids && !visitor_.is_possible(state.rules)) return std::nullopt;
    return state;
  }

  void solve(const State& start, const std::vector<Pick>& wanted) {
    std::vector<Fork> forks;
    std::optional<State> state = start;
    // To pass over the impossible branches of one long list is no sign of a hopeless search.
    for (std::size_t dead_ends = 0; dead_ends < max_dead_ends && !effort_.is_used_up();) {
      if (!state) {
        dead_ends += forks.size() > 1 ? 1U : 0U;
      } else if (std::optional<Fork> fork = next_fork(*state, wanted)) {
        forks.push_back(std::move(*fork));
      } else if (finish(*state)) {
        return;
      } else {
        dead_ends += 10;
      }
      while (!forks.empty() && forks.back().tries_left == 0) forks.pop_back();
      if (forks.empty() || forks.size() > max_open_choices) return;
      state = try_next_option(forks.back());
    }
  }

  bool finish(const State& state) {
    std::vector<Pick> picks(state.decisions.size());
    std::ranges::transform(state.decisions, picks.begin(), &Decision::pick);
    std::ranges::sort(picks);
    if (found_.contains(picks)) return true;
    if (!visitor_.accept(state.rules)) return false;
    taken_.insert(picks.begin(), picks.end());
    found_.insert(std::move(picks));
    for (const Decision& decision : state.decisions) want_other_options(state, decision);
    const auto is_branch = [](const Decision& each) { return each.pick.first.keyword != Keyword::never; };
    has_independent_choices_ = has_independent_choices_ || std::ranges::count_if(state.decisions, is_branch) > 1;
    return true;
  }

  void want_other_options(const State& state, const Decision& decision) {
    if (decision.worth_visiting < 2 || !met_.insert(decision.pick.first).second) return;
    std::vector<Pick> picks = {decision.pick};
    for (Cause at = decision.cause; at; at = state.decisions[*at].cause) picks.push_back(state.decisions[*at].pick);
    for (std::size_t index = 0; index < decision.worth_visiting; ++index) {
      picks.front().second = index;
      wanted_.push_back(picks);
    }
  }

  const Schema& schema_;
  const BranchVisitor& visitor_;
  Effort& effort_;
  std::deque<std::vector<Pick>> wanted_;  ///< Each is a pick to visit, and then those that lead to it.
  std::set<Choice> met_;
  std::set<Pick> taken_;
  std::set<std::vector<Pick>> found_;
  bool has_independent_choices_ = false;
  std::optional<Random> random_;
};

}  // namespace

void visit_branches(const Schema& schema, const Terms& terms, Types types, const BranchVisitor& visitor,
                    Effort& effort) {
  BranchSearch(schema, visitor, effort).run(terms, types);
}

}  // namespace jostle::schema::make
