#pragma once

#include <string>
#include <vector>

#include "compare/comparison.hpp"
#include "crash/crash.hpp"
#include "schema/choice.hpp"
#include "target/spec.hpp"

namespace jostle::finding {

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
  std::string operation;  ///< The one that is tested, if the program is a service with several.
};

}  // namespace jostle::finding
