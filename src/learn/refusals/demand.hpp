#pragma once

#include <string>
#include <vector>

#include "learn/refusals/surroundings.hpp"
#include "learn/refusals/terms.hpp"
#include "learn/refusals/types.hpp"

namespace jostle::learn::refusals {

/// Whether it is a least or a greatest value is not read: the refused value lies on its wrong side.
struct Bound {
  std::string number;
  bool is_exclusive = false;
  bool is_length = false;
  bool is_implied = false;  ///< By a word such as "empty". It counts only if no number is given.
};

struct WantedType {
  const Type* type;
  const Type* element = nullptr;  ///< For an array, if that is told.
};

/// What a program asks for at one place. Every choice and every missing name is_safe().
struct Demand {
  std::vector<Term> choices;  ///< Values, or with `has_unknown` the names of members.
  bool is_suggestion = false;
  std::vector<WantedType> types;  ///< With those that the message says the value has now.
  std::vector<Bound> bounds;
  bool has_missing = false;
  std::vector<std::string> missing;  ///< Empty if only the place tells which.
  bool has_unknown = false;
  std::vector<std::string> unknown;  ///< The same.

  bool is_empty() const { return choices.empty() && types.empty() && bounds.empty() && !has_missing && !has_unknown; }
  void add(const Demand& other);
};

/// Reads a clause, and blanks the names and values that it takes, so that they are not taken for the place.
Demand take_demand(Terms& clause, const Surroundings& around);

}  // namespace jostle::learn::refusals
