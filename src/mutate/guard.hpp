#pragma once

#include <span>
#include <string_view>

#include "mutate/mutation.hpp"
#include "mutate/safety.hpp"
#include "mutate/space.hpp"

namespace jostle::mutate {

/// Holds changes of a fixture, and of what is made from it, to the rules of safety.hpp. Threads may share it.
class Guard {
 public:
  explicit Guard(const json::Document& fixture) : own_(own_values(fixture)) {}

  bool allows(const Space& space, const Mutation& mutation) const;

  /// Both are JSON texts, and `before` is empty for a new place. Only strings and numbers are judged.
  bool allows(std::string_view name, std::string_view before, std::string_view after) const;

 private:
  OwnValues own_;
};

}  // namespace jostle::mutate
