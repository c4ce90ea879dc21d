#pragma once

#include <compare>
#include <memory>
#include <optional>
#include <vector>

#include "compare/comparison.hpp"
#include "json/edit.hpp"
#include "oracle/outcome.hpp"
#include "target/reply.hpp"

namespace jostle::compare {
class Echoes;
}

namespace jostle::oracle {

/// What must hold for one case. No case may crash or hang.
struct Expectation {
  bool same_result = false;  ///< As the baseline's.
  bool valid_output = false;
  bool refusal = false;
  bool agreement = false;   ///< Among all the programs.
  bool survival = false;    ///< A stream or server must still be there a little after its answer.
  bool acceptance = false;  ///< It must not be refused, whatever its result.
  bool malformed = false;   ///< It is not JSON, so accepting it is lenient.
  bool keeps = false;       ///< The one value that differs from the baseline's must come back whole.
  Hint hint = Hint::none;   ///< The one that counts as a failure, while it is diagnosed or replayed.

  // By the schema, whichever the input turns out to be.
  bool valid_is_accepted = false;
  bool invalid_is_refused = false;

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
  /// The values of the input that the reply repeats. Null if there are none, or nothing asks for them.
  std::shared_ptr<const compare::Echoes> echoes;
  std::optional<Seconds> warm_time;  ///< Of a stream that runs already, if `reply` includes its start.
  std::shared_ptr<const compare::Echoes> read_back_echoes;  ///< As `echoes`, for the reply that reads a resource back.

  Trial trial() const { return {input, again}; }
};

}  // namespace jostle::oracle
