#pragma once

#include <compare>

#include "compare/comparison.hpp"
#include "json/edit.hpp"
#include "target/reply.hpp"

namespace jostle::oracle {

/// What must hold for one case. No case may crash or hang.
struct Expectation {
  bool same_result = false;  ///< As the baseline's.
  bool valid_output = false;
  bool refusal = false;
  bool agreement = false;  ///< Among all the programs.
  bool survival = false;   ///< A stream or server must still be there a little after its answer.

  auto operator<=>(const Expectation&) const = default;
};

/// A case as it is sent, with what must hold for the replies.
struct Trial {
  json::Input input;
  Expectation expectation;
};

/// An input on which the program behaves, and what it makes of it.
struct Baseline {
  json::Input input;
  target::Reply reply;
  compare::Result result;
};

}  // namespace jostle::oracle
