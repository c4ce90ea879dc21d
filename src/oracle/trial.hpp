#pragma once

#include <compare>
#include <vector>

#include "compare/comparison.hpp"
#include "json/edit.hpp"
#include "target/reply.hpp"

namespace jostle::oracle {

/// What must hold for one case. No case may crash or hang.
struct Expectation {
  bool same_result = false;  ///< As the baseline's.
  bool valid_output = false;
  bool refusal = false;
  bool agreement = false;   ///< Among all the programs.
  bool survival = false;    ///< A stream or server must still be there a little after its answer.
  bool acceptance = false;  ///< It must not be refused, whatever its result.

  auto operator<=>(const Expectation&) const = default;
};

/// A case as it is sent, with what must hold for the replies.
struct Trial {
  json::Input input;
  Expectation expectation;
  std::vector<json::Input> before;  ///< What a fresh process is sent first.
};

/// An input on which the program behaves, and what it makes of it.
struct Baseline {
  json::Input input;
  target::Reply reply;
  compare::Result result;
  Expectation again{.same_result = true};  ///< What must hold whenever it is sent again.

  Trial trial() const { return {input, again}; }
};

}  // namespace jostle::oracle
