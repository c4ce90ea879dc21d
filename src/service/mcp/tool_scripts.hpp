#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "json/document.hpp"
#include "service/mcp/tools.hpp"
#include "target/script.hpp"

// The calls that may get a tool to accept its arguments, and to do so again. The last step of each script is the tested
// one.
namespace jostle::service {

/// A tool that has been got to work.
struct WorkingTool {
  const Tool* tool;
  target::Script script;
  std::string result;
};

target::Script lone_call(const Tool& tool, std::string_view arguments);

/// The script with a new value in each call: for each of its first strings and ids in turn, and then for all of them.
std::vector<target::Script> with_fresh_values(const target::Script& script);

/// Scripts that first call other tools, and pass on what those return or were given to the members whose names fit. The
/// likeliest come first. A tool that may change things gets nothing from one that only looks up what is there.
std::vector<target::Script> after_other_tools(const Tool& tool, const json::Document& arguments,
                                              std::span<const WorkingTool> others);

bool has_id_member(const json::Document& arguments);

/// By its annotation or its name.
bool only_looks_up(const Tool& tool);

}  // namespace jostle::service
