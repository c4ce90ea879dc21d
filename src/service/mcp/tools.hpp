#pragma once

#include <span>
#include <string>
#include <vector>

#include "finding/setup.hpp"
#include "os/stop.hpp"
#include "schema/choice.hpp"
#include "service/selection.hpp"

// What an MCP server says of its tools.
namespace jostle::service {

struct Tool {
  std::string name;
  std::string input_schema;
  std::string output_schema;  ///< Empty if it has none.

  // Each is true only where the tool says so.
  bool is_read_only = false;
  bool is_destructive = false;
  bool is_idempotent = false;
  bool is_open_world = false;

  /// Throws Error with the place if one is malformed.
  schema::Choice schemas() const;
};

/// Starts the server and asks it. Throws Error if it is no MCP server, or has no tool.
std::vector<Tool> list_tools(const finding::Setup& setup, const os::Stop* stop);

/// Whether it is left out for being destructive or open-world. Only its own name lets it in, and no pattern.
bool is_withheld(const Tool& tool, const Selection& selection);

/// What `--list` prints. Throws Error for a selection that is wrong.
std::string tool_list(std::span<const Tool> tools, const Selection& selection);

std::vector<std::string> tool_names(std::span<const Tool> tools);

/// For a replay: those that the tested tool has today. Throws Error if it is gone.
schema::Choice schemas_of_tool(const finding::Setup& setup, const os::Stop* stop);

}  // namespace jostle::service
