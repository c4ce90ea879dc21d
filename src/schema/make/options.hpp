#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "schema/make/rules.hpp"

// The points at which a schema can be met in more than one way.
namespace jostle::schema::make {

struct Choice {
  NodeId node = 0;
  Keyword keyword = Keyword::never;  ///< `never` asks how the node can be made to fail.
  std::uint32_t index = 0;           ///< Among its dependencies.

  auto operator<=>(const Choice&) const = default;
};

/// How much an option takes away from the values that were possible.
enum class Loss : std::uint8_t { none, slight, some, much };

struct Option {
  Terms terms;  ///< For the same value.
  Rules rules;
  Loss loss = Loss::some;
};

/// Those of a node that holds for a value of this type.
std::vector<Choice> choices_of(const Schema& schema, NodeId id, Types types);

/// How many options a choice has that is not about failing. They do not depend on the rules so far.
std::size_t option_count(const Schema& schema, Choice choice);
Option option_at(const Schema& schema, const Rules& rules, Choice choice, std::size_t index);

/// The ways in which a value that keeps to the rules can fail a node, with the least loss first. It is one way with no
/// loss if every such value does.
std::vector<Option> ways_to_fail(const Schema& schema, const Rules& rules, NodeId id);

}  // namespace jostle::schema::make
