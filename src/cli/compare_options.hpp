#pragma once

#include <vector>

#include "cli/command.hpp"
#include "compare/comparison.hpp"
#include "crash/crash.hpp"

// The options write into the rules, which must outlive them.
namespace jostle::cli {

void add_compare_options(std::vector<Option>& options, compare::Rules& rules);
void add_crash_options(std::vector<Option>& options, crash::CrashRules& rules);

}  // namespace jostle::cli
