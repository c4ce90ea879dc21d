#pragma once

#include <string>
#include <vector>

#include "compare/comparison.hpp"
#include "crash/crash.hpp"
#include "json/fresh_value.hpp"
#include "schema/choice.hpp"
#include "target/spec.hpp"

namespace jostle::finding {

/// One of which a server takes each value only once.
struct UniqueMember {
  std::string shape;
  json::FreshForm form;
  bool is_scarce;
};

struct Uniqueness {
  std::vector<UniqueMember> members;
  // How the server refuses a value that it has.
  int status = 0;
  std::vector<std::string> words;
};

/// How the programs are run and their replies judged. It is saved with each finding, and is all that a replay needs.
struct Setup {
  target::Spec target;
  std::vector<std::vector<std::string>> against;
  compare::Rules rules;
  crash::CrashRules crashes;
  Seconds timeout{10};
  bool control = true;
  std::string command;       ///< "probe", "fuzz", "api" or "mcp".
  std::string name;          ///< The tested program's, from which ids are made.
  bool from_config = false;  ///< Whether its paths are relative to jostle.toml.
  schema::Choice schemas;

  // For a service with several operations.
  std::string operation;  ///< The one that is tested.
  Uniqueness unique;      ///< The engine could not find it out, since the steps after a case may free its values again.

  bool is_for_service() const { return !operation.empty(); }
};

}  // namespace jostle::finding
