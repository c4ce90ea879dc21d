#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "check/fuzz/brief.hpp"
#include "mutate/spread.hpp"

namespace jostle::check {

/// A case in a few bytes. It is rendered when it is about to run.
struct Ticket {
  enum class Kind : std::uint8_t { single, pair, stack, generated };

  Kind kind = Kind::single;
  std::uint8_t stage = 0;
  std::array<std::uint64_t, 2> numbers{};  ///< Slots, or the number of the stack or generated case.
};

/// Filling the same object again reuses its memory.
struct Case {
  static constexpr std::size_t most_mutations = 4;

  std::array<mutate::Mutation, most_mutations> room;
  std::size_t count = 0;  ///< Of mutations. None for a generated case.
  std::string original;   ///< The generated document, if some of its bytes were changed to make the input.
  bool is_whittled = false;
  json::Input input;
  mutate::Validity validity = mutate::Validity::valid;
  Expectation expectation;
  const Promise* promise = nullptr;  ///< That asks for a refusal.

  std::span<const mutate::Mutation> mutations() const { return {room.data(), count}; }
};

/// What RFC 8259 makes of any text. What is too deep for us counts as ambiguous.
mutate::Validity validity_of(std::string text);

/// The cases of one fixture, in an order that depends only on the document, the brief and the seed. See docs/fuzz.md.
class Cases {
 public:
  /// The document and the brief must outlive this. Without `mutates`, all cases are generated ones.
  Cases(const json::Document& document, const Brief& brief, Random random, bool agreement, bool mutates);

  /// Nothing when they have run out, which they do only if no two mutations stack.
  std::optional<Ticket> next();

  /// Returns false for a case that cannot be sent to this program. Threads may call it at once.
  bool render(const Ticket& ticket, Case& out) const;

  /// Takes out the options, as typed, whose promise some case tests.
  void cross_off_promises(std::set<std::string>& untested) const;

  /// The case that has only these of a stack's mutations.
  Case of(std::span<const mutate::Mutation> mutations) const;

 private:
  /// The single mutations at some places that are, or are not, what a promise is about.
  struct Stage {
    mutate::Space space;
    std::optional<mutate::Spread> spread;
    bool promised = false;
  };

  static constexpr std::uint8_t first_stage = 1;  ///< The one at the first place of each shape.

  void add_stage(const mutate::Places& places, bool promised, Random& random);
  bool is_about(std::size_t promise, const mutate::Mutation& mutation) const;
  const Promise* promise_about(const mutate::Mutation& mutation) const;
  bool adds_unknown(const mutate::Mutation& mutation) const;
  std::optional<Ticket> next_mutant();
  std::optional<Ticket> next_single();
  std::optional<Ticket> next_pair();
  bool fill(const Ticket& ticket, Case& out) const;
  bool draw_stack(std::uint64_t number, Case& out) const;
  void fill_generated(std::uint64_t number, Case& out) const;
  void splice(Case& out) const;

  const json::Document* document_;
  const Brief* brief_;
  bool agreement_;
  std::uint64_t seed_;
  std::vector<std::vector<json::TokenId>> promised_;  ///< For each promise, the values that it matches.
  mutate::Places promised_places_;                    ///< Those that have a stage of their own.
  std::deque<Stage> stages_;
  std::size_t stage_ = 0;
  std::vector<std::array<mutate::Slot, 2>> pairs_;
  std::optional<mutate::Space> stackable_;

  std::uint64_t mutants_ = 0;
  std::uint64_t pairs_taken_ = 0;
  std::uint64_t stacks_ = 0;
  std::uint64_t generated_ = 0;
  Case scratch_;
};

}  // namespace jostle::check
