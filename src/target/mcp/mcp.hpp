#pragma once

#include <memory>
#include <vector>

#include "json/document.hpp"
#include "os/stop.hpp"
#include "target/reset.hpp"
#include "target/spec.hpp"
#include "target/target.hpp"

namespace jostle::target {

/// The tools of an MCP server on stdio. Each step of the script calls the tool that is its operation, and a case is the
/// tested step's arguments. The output of a success is tool_result(), of a refusal its message, and of an internal
/// error the whole response.
std::unique_ptr<Target> mcp_target(const Spec& spec, const os::Stop* stop, Reset reset);

/// Starts the spec's command, and returns its response for each page of `tools/list`, which has an array at
/// `/result/tools`. Throws Error if it is no such server.
std::vector<json::Document> tool_pages(const Spec& spec, Seconds timeout, const os::Stop* stop);

}  // namespace jostle::target
