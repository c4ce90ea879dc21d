#pragma once

#include <vector>

#include "cli/command.hpp"

// Each command has a file of its own.
namespace jostle::cli {

Command accept_command();
Command api_command();
Command fuzz_command();
Command generate_command();
Command mcp_command();
Command mutate_command();
Command probe_command();
Command replay_command();
Command report_command();
Command respell_command();
Command run_command();

/// In the order of `jostle --help`.
inline std::vector<Command> all_commands() {
  return {
      probe_command(), fuzz_command(),   api_command(),     mcp_command(),    replay_command(),   accept_command(),
      run_command(),   report_command(), respell_command(), mutate_command(), generate_command(),
  };
}

}  // namespace jostle::cli
