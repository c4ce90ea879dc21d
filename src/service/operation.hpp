#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compare/comparison.hpp"
#include "finding/setup.hpp"
#include "schema/choice.hpp"
#include "target/spec.hpp"
#include "target/target.hpp"

namespace jostle::service {

/// How the bytes of a case get to an operation, and how its replies are read.
struct Route {
  std::shared_ptr<target::Target> target;
  target::Spec spec;  ///< It is saved with findings, so make_target() of it must do what `target` does.
  schema::Choice schemas;
  compare::Rules rules;  ///< See steady_rules().
  finding::Uniqueness unique;
};

/// A request of the survey. A crash, a hang or a reply that breaks its schema is repeated, and is then a finding.
struct PlainRequest {
  Route route;
  std::string bytes;
  target::Reply reply;
};

struct Operation {
  std::string name;  ///< Several may have one name, each with another fixture. The report has one row for them.

  /// An input that it accepts, for `probe` and `fuzz`. None if it takes no JSON, or has a problem.
  std::optional<std::string> fixture;
  Route route;
  std::vector<std::string> pinned;  ///< See fuzzing::FuzzSettings.

  /// These are examined after the cases, and add only what those have not found.
  std::vector<PlainRequest> plain_requests;

  /// Why it is not tested, and what shows that. Both are safe to print, and only the second has values.
  std::string problem;
  std::string evidence;
  /// The problem is the run's, such as a server that has gone. Any other counts only if no operation is tested.
  bool is_cut_off = false;
};

/// What a command has found out about a service before any case.
struct Survey {
  std::vector<Operation> operations;
  std::vector<std::string> notes;
  std::uint64_t runs = 0;
  Seconds duration{};
  bool interrupted = false;
};

}  // namespace jostle::service
