#pragma once

#include <functional>
#include <span>

#include "cli/check_options.hpp"
#include "engine/fixture.hpp"

namespace jostle::cli {

using Check = std::function<finding::Report(std::span<const engine::FixtureSource>, const engine::Settings&)>;

/// A check, such as `probe` or `fuzz`, whose options are read, and of which nothing has run yet.
struct PreparedCheck {
  CheckOptions options;
  Arguments arguments;
  Check check;
  bool is_partial = false;               ///< Whether an option of the command's own leaves cases out.
  std::vector<std::string> own_folders;  ///< That the command writes to, besides that of the findings.
  bool reads_fixtures = true;            ///< Whether its operands are fixtures.
};

/// Lets the command run from the command line and from jostle.toml. `prepare` throws Error for bad arguments.
void make_check(Command& command, std::function<PreparedCheck(const Arguments&)> prepare);

/// Throws Error for settings that are wrong or contradict each other. Starts nothing.
void validate(const PreparedCheck& prepared);

/// What `probe` and `fuzz` do around the check itself: progress, saving and accepted findings.
finding::Report run_check(const PreparedCheck& prepared, const os::Stop& stop);

/// The same, but a check that cannot begin gives a report that says why.
finding::Report run_or_report_problem(const PreparedCheck& prepared, const os::Stop& stop);

}  // namespace jostle::cli
