#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_set>
#include <variant>
#include <vector>

#include "learn/code_map.hpp"
#include "learn/constant_search.hpp"
#include "learn/difference.hpp"
#include "learn/features.hpp"
#include "learn/member_pairs.hpp"
#include "learn/member_search.hpp"
#include "learn/pool.hpp"

namespace jostle::learn {

class Words;

/// A learned case, from which it can be made again.
struct Ticket {
  enum class Kind : std::uint8_t { proposal, mutation, stack, constant };

  Kind kind;
  std::uint32_t entry;      ///< Of the pool.
  std::uint32_t stage = 0;  ///< Of a mutation, or the place of a constant.
  std::uint64_t number = 0;
};

/// What a reply has to teach. It is worked out beside other cases, and taken up in their order.
struct Lesson {
  std::string input;
  std::string message;            ///< Of a refusal.
  std::vector<Feature> features;  ///< Those that are new.
  std::vector<Feature> echoed;    ///< All of a result, with those that only repeat the change.
  bool is_new = false;
  MemberSearch::Result result;
  std::shared_ptr<const Coverage> coverage;
  /// It was read only for its coverage. What is new to one job may not be new to all, and must then teach nothing.
  bool needs_new_code = false;
};

/// Makes cases from what came of earlier ones: repairs of refused cases, members and values from the program's words,
/// constants of the code that was reached, and mutations of the cases that got a new kind of reply or reached new code.
/// It runs nothing. See docs/learning.md.
class Learner {
 public:
  struct Options {
    Allowed allowed;
    const Words* words = nullptr;  ///< Without them, it only mutates the pool.
  };

  /// The words must outlive it. `usual` is the reply to the fixture.
  Learner(const json::Document& fixture, const Reply& usual, Options options, Random random);
  Learner(const Learner&) = delete;
  Learner& operator=(const Learner&) = delete;

  /// Has a document sent before all else. If it is accepted, it joins the pool. Returns false, and does
  /// not, if it differs from the fixture at a place or in a way that is not allowed.
  bool start_from(std::string text);

  /// Nothing if there is nothing to try at present. With `always`, it falls back on random mutations of the fixture.
  std::optional<Ticket> next(bool always);

  /// Whether its next cases are worth as much as untried single mutations of the fixture.
  bool is_promising() const;

  /// Threads may call these at once. The first returns false if the case cannot be made.
  bool render(const Ticket& ticket, std::string& out) const;
  /// For any case whose input is valid; one without a ticket was made from the fixture.
  std::optional<Lesson> lesson_in(const std::optional<Ticket>& ticket, std::string_view input,
                                  const Reply& reply) const;

  void learn(const std::optional<Ticket>& ticket, Lesson lesson);

  /// What the case has to tell of its coverage. Every case that tells any must have its lesson learned.
  Watch watch_of(const std::optional<Ticket>& ticket) const;
  const CodeMap& code() const { return code_; }

  /// The mutation that is the case's last step, if that is one.
  std::optional<mutate::Mutation> mutation_of(const Ticket& ticket) const;

  /// What only its steps can tell: a guessed member may have a type that no client would give it.
  Rarity least_rarity_of(const Ticket& ticket) const;

  const Pool& pool() const { return pool_; }

 private:
  /// From `members` on, values are guessed.
  enum class Reason : std::uint8_t { corpus, repair, word, members, pairs };

  struct Proposal {
    Reason reason;
    std::variant<json::Edits, MemberSearch::Group> change;
  };

  /// How a case came from an entry of the pool.
  struct Step {
    std::uint32_t from;
    std::optional<Reason> reason;  ///< None for a mutation.
    bool is_new;                   ///< Its reply is.
    bool is_guess;                 ///< A member got a value that was only guessed.
    CodeMap::News code;
  };

  std::optional<Ticket> propose(std::uint32_t entry, Proposal proposal);
  void queue(std::deque<Ticket>& waiting, std::uint32_t entry, Reason reason, json::Edits edits);
  std::optional<Ticket> next_group();
  std::optional<Ticket> next_mutation();
  std::optional<Ticket> next_stack(bool always);
  std::optional<Ticket> next_constant();
  std::optional<Ticket> draw_constant();
  const Proposal* proposal_of(const std::optional<Ticket>& ticket) const;
  const MemberSearch::Group* group_of(const std::optional<Ticket>& ticket) const;
  bool is_guess(const Ticket& ticket) const;
  void try_constants(std::uint32_t entry, json::TokenId changed, std::span<const std::string> constants);
  void plan_words();
  void search_members(std::uint32_t entry, json::TokenId object, std::size_t most, MemberSearch::Result usual);
  std::vector<std::string> safe_names(std::span<const std::string> own, std::span<const std::string> others,
                                      std::size_t most) const;
  Merit merit_of(const Step& step, const Lesson& lesson, Rarity rarity) const;
  void admit(json::Document document, const Step& step, const Lesson& lesson);
  bool is_unexplored_member(const json::Document& document, json::TokenId value);
  bool is_allowed(const json::Document& document, const json::Edits& edits) const {
    return options_.allowed.permits(pool_.document(0), document, edits);
  }

  Options options_;
  std::uint64_t seed_;
  Pool pool_;
  MemberSearch::Result usual_;
  std::unordered_set<Feature> seen_;
  std::set<std::string> explored_members_;  ///< By shape and type.
  MemberSearch search_;
  CodeMap code_;
  ConstantSearch constants_;
  MemberPairs pairs_{pool_.document(0), options_.allowed};
  std::map<std::string, std::vector<std::string>> inner_names_;
  bool has_planned_words_ = false;
  std::deque<Proposal> proposals_;
  std::size_t proposed_bytes_ = 0;
  std::deque<Ticket> repairs_;
  std::deque<Ticket> values_;
  std::deque<Ticket> paired_;
  std::uint64_t turn_ = 0;
  std::uint64_t constant_turn_ = 0;
  std::uint64_t stacks_ = 0;
};

}  // namespace jostle::learn
